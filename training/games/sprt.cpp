#include "training/games/sprt.hpp"

#include <cmath>
#include <numbers>
#include <valarray>

namespace damier {
namespace {

// A number for each kind of pair, from two losses to two wins.
using ByPair = std::valarray<double>;

ByPair pair_scores() { return {0, 0.25, 0.5, 0.75, 1}; }

// The likeliest distribution under which `values` have a mean of 0. By Lagrange, it is the observed one divided by
// 1 + multiplier * value, for the one multiplier that gives it that mean.
ByPair likeliest_with_mean_zero(const ByPair& observed, const ByPair& values) {
  double low = -1 / values.max(), high = -1 / values.min();
  ByPair chances = observed;
  for (int halving = 0; halving < 50; ++halving) {
    const double multiplier = (low + high) / 2;
    chances = observed / (1.0 + multiplier * values);
    ((chances * values).sum() > 0 ? low : high) = multiplier;
  }
  return chances;
}

ByPair likeliest_with_logistic_elo(const ByPair& observed, double elo) {
  return likeliest_with_mean_zero(observed, pair_scores() - score_of_elo(elo));
}

// The condition mean - 1/2 = t * deviation is not linear, so it is linearised at the last estimate and solved again.
// This is Michel Van den Bergh's method (Comments on normalized Elo, 4.1), with the ten steps of Fishtest and
// fastchess.
ByPair likeliest_with_normalized_elo(const ByPair& observed, double elo) {
  const double t_value = std::numbers::sqrt2 * elo * std::numbers::ln10 / 800;  // Of a pair, which is two games.
  const ByPair scores = pair_scores();
  ByPair chances{0.2, 0.2, 0.2, 0.2, 0.2};
  for (int step = 0; step < 10; ++step) {
    const ByPair errors = scores - (chances * scores).sum();
    const double deviation = std::sqrt((chances * errors * errors).sum());
    chances =
        likeliest_with_mean_zero(observed, scores - 0.5 - t_value * (deviation + errors * errors / deviation) / 2.0);
  }
  return chances;
}

}  // namespace

double Sprt::upper_bound() const { return std::log((1 - error) / error); }

double Sprt::log_likelihood_ratio(const Tally& tally) const {
  if (tally.pairs() == 0) return 0;
  constexpr double kUnseen = 1e-3;  // A kind of pair that has not come up is still possible.
  ByPair counts(tally.pentanomial.size());
  for (std::size_t kind = 0; kind < counts.size(); ++kind)
    counts[kind] = std::fmax(static_cast<double>(tally.pentanomial[kind]), kUnseen);
  const ByPair observed = counts / counts.sum();
  const auto likeliest = model == Model::logistic ? likeliest_with_logistic_elo : likeliest_with_normalized_elo;
  return (counts * std::log(likeliest(observed, elo1) / likeliest(observed, elo0))).sum();
}

Sprt::Decision Sprt::decide(const Tally& tally) const {
  const double ratio = log_likelihood_ratio(tally);
  if (ratio >= upper_bound()) return Decision::accept_h1;
  return ratio <= lower_bound() ? Decision::accept_h0 : Decision::undecided;
}

}  // namespace damier
