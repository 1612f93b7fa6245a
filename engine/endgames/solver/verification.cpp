#include "engine/endgames/solver/verification.hpp"

#include <algorithm>

namespace damier {
namespace {

TableValue value_of_best_move(const Position& position, const WorkingTable& mirror, const SolvedSlices& solved) {
  constexpr TableValue kQuickestWin(Outcome::win, 1);
  TableValue best = TableValue::no_move();
  for (const Move move : legal_moves(position)) {
    const Position next = position.after(move);
    if (position.is_king_step(move))
      best = std::max(best, mirror.value(next).before_king_step());
    else if (move.is_jump() || next.kings != position.kings)
      best = std::max(best, TableValue::before_conversion(solved.outcome(next)));
    else
      best = std::max(best, TableValue::before_conversion(mirror.value(next).outcome()));
    if (best == kQuickestWin) break;
  }
  return best;
}

}  // namespace

OutcomeCounts verify_block(const Block& block, const WorkingTable& draft, const WorkingTable& mirror,
                           const SolvedSlices& solved) {
  OutcomeCounts census;
  draft.for_each_position(block, [&](const Position& position, std::uint32_t number) {
    const TableValue value = draft[number].value();
    if (value != value_of_best_move(position, mirror, solved) || draft[number].is_quiet() == must_capture(position))
      throw Error("position {} of {} disagrees with its successors", number, draft.slice().name());
    census.wins += value.outcome() == Outcome::win ? 1 : 0;
    census.draws += value.outcome() == Outcome::draw ? 1 : 0;
    census.losses += value.outcome() == Outcome::loss ? 1 : 0;
    census.longest_distance = std::max(census.longest_distance, value.distance());
  });
  return census;
}

}  // namespace damier
