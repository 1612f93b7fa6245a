#include "engine/network/evaluator.hpp"

#include "engine/rules/legal_moves.hpp"

namespace damier {
namespace {

// Positions of random games, with even numbers of pieces and no jump for either side.
std::vector<Position> quiet_positions() {
  constexpr std::size_t kCount = 100;
  constexpr int kMaxPlies = 50;
  std::vector<Position> positions;
  for (Random random(1); positions.size() < kCount;) {
    Position position = Position::start();
    for (int plies = random.below(kMaxPlies); plies > 0 && can_move(position); --plies)
      position = position.after(random.pick(legal_moves(position)));
    if (position.own.count() == position.other.count() && !must_capture(position) && !must_capture(position.passed()))
      positions.push_back(position);
  }
  return positions;
}

}  // namespace

// The paper's search only compares positions with one side to move, so evolution lets a constant drift into the
// output. A search that also ends on the other side's turn would take it for the worth of having the move. It is what
// remains of the mean lead when each position is seen by both sides; no single position gives it well enough.
Evaluator::Evaluator(const PackedNetwork& network) : network_(network), last_(network.empty_accumulators()) {
  if (!network.is_paper()) return;
  static const std::vector<Position> positions = quiet_positions();
  double sum = 0;
  for (const Position& position : positions)
    sum += double{network.lead(position, last_)} + network.lead(position.passed(), last_);
  offset_ = static_cast<Lead>(sum / (2 * static_cast<double>(positions.size())));
}

}  // namespace damier
