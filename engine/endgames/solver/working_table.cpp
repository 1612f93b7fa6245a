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

int steps_to_crowning(Squares black_men) {
  int steps = 0;
  for (const Square man : black_men) steps += 7 - row(man);
  return steps;
}

}  // namespace

WorkingTable::WorkingTable(const Slice& slice)
    : slice_(slice),
      index_(slice),
      own_kings_(placements(slice.own_kings, kSquareCount)),
      other_kings_(placements(slice.other_kings, kSquareCount)),
      entries_(index_.size()) {}

std::vector<std::vector<Block>> WorkingTable::stages() const {
  std::vector<std::vector<Block>> stages(7 * slice_.men() + 1);
  const std::vector<Squares> own_placements = placements(slice_.own_men, kSquaresForMen);
  for (const Squares as_black : placements(slice_.other_men, kSquaresForMen))
    for (const Squares own_men : own_placements)
      if (const Squares other_men = as_black.rotated(); (own_men & other_men).none())
        stages[steps_to_crowning(own_men) + steps_to_crowning(as_black)].push_back({own_men, other_men});
  return stages;
}

}  // namespace damier
