#pragma once

#include <cstdint>

#include "training/games/elo.hpp"

namespace damier {

// The sequential probability ratio test of "the lead is elo0" (H0) against "the lead is elo1" (H1), in logistic Elo.
// It is the generalised test over pairs: each hypothesis stands for the likeliest pentanomial with its mean score.
struct Sprt {
  enum class Decision : std::uint8_t { undecided, accept_h0, accept_h1 };

  double elo0 = 0;
  double elo1 = 5;
  double alpha = 0.05;  // The chance of accepting H1 when H0 holds.
  double beta = 0.05;   // And the reverse.

  [[nodiscard]] double lower_bound() const;
  [[nodiscard]] double upper_bound() const;
  [[nodiscard]] double log_likelihood_ratio(const Tally& tally) const;
  [[nodiscard]] Decision decide(const Tally& tally) const;
};

}  // namespace damier
