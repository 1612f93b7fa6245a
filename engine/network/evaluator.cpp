#include "engine/network/evaluator.hpp"

#include <algorithm>
#include <cmath>

namespace damier {

// The paper's search only compares positions with one side to move, so evolution lets a constant drift into the
// output. A search that also ends on the other side's turn would take it for the worth of having the move.
Evaluator::Evaluator(const PackedNetwork& network)
    : network_(network), last_boards_{network.empty_board(), network.empty_board()} {
  level_ = lead(Position::start());
}

double Evaluator::output(const Position& position) { return std::tanh(double{lead(position)}); }

Score Evaluator::score(const Position& position) {
  constexpr auto kLargest = static_cast<float>(kLargestEstimate);
  return static_cast<Score>(std::clamp(100 * (lead(position) - level_), -kLargest, kLargest));
}

}  // namespace damier
