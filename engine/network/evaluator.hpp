#pragma once

#include <algorithm>

#include "engine/network/packed_network.hpp"
#include "engine/rules/score.hpp"

namespace damier {

// One thread's use of a network in the full search.
class Evaluator {
 public:
  explicit Evaluator(const PackedNetwork& network);

  // The network's own output for the side to move, in [-1, 1].
  [[nodiscard]] double output(const Position& position);

  [[nodiscard]] Score score(const Position& position) {
    constexpr auto kMaxScore = static_cast<float>(kMaxEvaluation);
    return static_cast<Score>(std::clamp(100 * (network_.lead(position, last_) - offset_), -kMaxScore, kMaxScore));
  }

 private:
  const PackedNetwork& network_;
  Accumulators last_;
  Lead offset_ = 0;
};

// Gives a network's unrounded lead in any position, for one thread.
class LeadEvaluator {
 public:
  explicit LeadEvaluator(const Network& network) : network_(network), last_(network_.empty_accumulators()) {}

  // The mover's, in men.
  [[nodiscard]] double lead(const Position& position) { return network_.lead(position, last_); }

 private:
  PackedNetwork network_;
  Accumulators last_;
};

}  // namespace damier
