#include "training/tables/random_ending.hpp"

namespace damier {
namespace {

Squares random_squares(int count, Random& random) {
  Squares squares;
  while (squares.count() < count) squares |= Squares(square_at(random.below(kSquareCount)));
  return squares;
}

}  // namespace

// Starting afresh after a clash, and not just moving one piece, keeps the chances equal.
Position random_ending(const Slice& slice, Random& random) {
  for (;;) {
    const Squares own_kings = random_squares(slice.own_kings, random), own_men = random_squares(slice.own_men, random);
    const Squares other_kings = random_squares(slice.other_kings, random);
    const Squares other_men = random_squares(slice.other_men, random);
    const Position position{own_kings | own_men, other_kings | other_men, own_kings | other_kings};
    const Squares uncrowned = (own_men & crowning_row(Colour::black)) | (other_men & crowning_row(Colour::white));
    if (position.occupied().count() == slice.pieces() && uncrowned.none())
      return random.chance(0.5) ? position : position.rotated();
  }
}

Position random_ending(int pieces, Random& random) {
  std::vector<Slice> slices = slices_up_to(pieces);
  std::erase_if(slices, [&](const Slice& slice) { return slice.pieces() < pieces; });
  std::uint64_t positions = 0;
  for (const Slice& slice : slices) positions += slice.positions();
  auto slice = slices.begin();
  for (std::uint64_t number = random.below(positions); number >= slice->positions(); ++slice)
    number -= slice->positions();
  return random_ending(*slice, random);
}

}  // namespace damier
