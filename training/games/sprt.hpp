#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "training/games/elo.hpp"

namespace damier {

// The sequential probability ratio test of "the lead is elo0" (H0) against "the lead is elo1" (H1).
// It is the generalised test over pairs: each hypothesis stands for the likeliest pentanomial with that lead.
struct Sprt {
  enum class Decision : std::uint8_t { undecided, accept_h0, accept_h1 };
  // Logistic Elo measures the mean score. Normalised Elo measures its lead over one half in standard deviations, so
  // that a test takes about as many games whatever the share of draws.
  enum class Model : std::uint8_t { logistic, normalized };

  // The iteration that finds the likeliest pentanomial has no solution far beyond this.
  static constexpr double kMaxNormalizedElo = 200;

  double elo0 = 0;
  double elo1 = 5;
  double error = 0.05;  // The chance of each wrong decision: alpha and beta.
  Model model = Model::logistic;

  [[nodiscard]] double lower_bound() const { return -upper_bound(); }
  [[nodiscard]] double upper_bound() const;
  [[nodiscard]] double log_likelihood_ratio(const Tally& tally) const;
  [[nodiscard]] Decision decide(const Tally& tally) const;
};

// As fastchess spells them.
inline constexpr std::array<std::string_view, 2> kSprtModelNames{"logistic", "normalized"};

[[nodiscard]] constexpr std::string_view name_of(Sprt::Model model) {
  return kSprtModelNames[static_cast<std::size_t>(model)];
}

}  // namespace damier
