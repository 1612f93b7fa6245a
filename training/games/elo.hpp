#pragma once

#include <string>

#include "training/games/tally.hpp"

namespace damier {

// The logistic model: a lead of 400 Elo is odds of ten to one. A score of 0 or 1 is infinitely far off.
[[nodiscard]] double elo_of_score(double score);
[[nodiscard]] double score_of_elo(double elo);

// A value with its 95% interval.
struct Estimate {
  double value, low, high;

  [[nodiscard]] double margin() const { return (high - low) / 2; }
};

// Both come from the whole pairs alone.
[[nodiscard]] Estimate estimate_score(const Tally& tally);
[[nodiscard]] Estimate estimate_elo(const Tally& tally);

// The chance that the player is the stronger one, from 0 to 1.
[[nodiscard]] double likelihood_of_superiority(const Tally& tally);

// "+55.6", "-inf".
[[nodiscard]] std::string elo_text(double elo);
// "+55.6 [+28.3, +83.6]".
[[nodiscard]] std::string elo_text(const Estimate& elo);
// "+12 =30 -8".
[[nodiscard]] std::string to_text(const Tally& tally);

}  // namespace damier
