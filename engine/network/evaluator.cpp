#include "engine/network/evaluator.hpp"

#include <cmath>

namespace damier {

// The paper's search only compares positions with one side to move, so evolution lets a constant drift into the
// output. A search that also ends on the other side's turn would take it for the worth of having the move.
Evaluator::Evaluator(const PackedNetwork& network) : network_(network), last_(network.empty_boards()) {
  if (network.is_paper()) level_ = network.lead(Position::start(), last_);
}

double Evaluator::output(const Position& position) { return std::tanh(double{network_.lead(position, last_)}); }

}  // namespace damier
