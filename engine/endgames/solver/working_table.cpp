#include "engine/endgames/solver/working_table.hpp"

namespace damier {
namespace {

// Every way to put that many pieces on the first so many squares, by rank.
std::vector<Squares> placements(int pieces, int squares) {
  if (pieces == 0) return {Squares()};
  std::vector<Squares> sets;
  for (int last = pieces - 1; last < squares; ++last)
    for (const Squares rest : placements(pieces - 1, last)) sets.push_back(rest | Squares(square_at(last)));
  return sets;
}

std::vector<Squares> placements_of_black_men(int men, int leader) {
  if (leader == Subslice::kAnywhere) return placements(men, kSquaresForMen);
  std::vector<Squares> sets = placements(men - 1, leader);
  for (Squares& set : sets) set |= Squares(square_at(leader));
  return sets;
}

}  // namespace

WorkingTable::WorkingTable(const Subslice& subslice)
    : subslice_(subslice),
      index_(subslice),
      own_kings_(placements(subslice.slice.own_kings, kSquareCount)),
      other_kings_(placements(subslice.slice.other_kings, kSquareCount)),
      entries_(index_.size()) {
  for (const Squares kings : other_kings_) lines_in_turn_.push_back(kings.rotated());
}

std::vector<std::vector<Block>> WorkingTable::stages() const {
  std::vector<std::vector<Block>> stages(7 * slice().men() + 1);
  const std::vector<Squares> own_placements = placements_of_black_men(slice().own_men, subslice_.own_leader);
  for (const Squares as_black : placements_of_black_men(slice().other_men, subslice_.other_leader))
    for (const Squares own_men : own_placements)
      if (const Squares other_men = as_black.rotated(); (own_men & other_men).none())
        stages[steps_to_crown(own_men, Colour::black) + steps_to_crown(as_black, Colour::black)].push_back(
            {own_men, other_men});
  return stages;
}

}  // namespace damier
