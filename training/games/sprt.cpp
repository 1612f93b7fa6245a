#include "training/games/sprt.hpp"

#include <algorithm>
#include <cmath>

namespace damier {
namespace {

// The log-likelihood of the pairs under the likeliest distribution with that mean, less a term that the mean does not
// change. By Lagrange, that distribution is the observed one divided by 1 + tilt * (score - mean), for the one tilt
// that gives it the mean.
double log_likelihood(const Tally& tally, double mean) {
  const auto sum_over_pairs = [&](auto term) {
    constexpr double kUnseen = 1e-3;  // A kind of pair that has not come up is still possible.
    double sum = 0;
    for (int half_points = 0; half_points <= 4; ++half_points)
      sum += std::max(static_cast<double>(tally.pentanomial[half_points]), kUnseen) * term(half_points / 4.0 - mean);
    return sum;
  };
  double low = -1 / (1 - mean), high = 1 / mean;
  for (int halving = 0; halving < 50; ++halving) {
    const double tilt = (low + high) / 2;
    (sum_over_pairs([tilt](double excess) { return excess / (1 + tilt * excess); }) > 0 ? low : high) = tilt;
  }
  return -sum_over_pairs([tilt = (low + high) / 2](double excess) { return std::log1p(tilt * excess); });
}

}  // namespace

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }
double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

double Sprt::log_likelihood_ratio(const Tally& tally) const {
  if (tally.pairs() == 0) return 0;
  return log_likelihood(tally, score_of_elo(elo1)) - log_likelihood(tally, score_of_elo(elo0));
}

Sprt::Decision Sprt::decide(const Tally& tally) const {
  const double ratio = log_likelihood_ratio(tally);
  if (ratio >= upper_bound()) return Decision::accept_h1;
  return ratio <= lower_bound() ? Decision::accept_h0 : Decision::undecided;
}

}  // namespace damier
