#include "training/games/sprt.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace damier {
namespace {

// A number for each kind of pair, from two losses to two wins.
using ByPair = std::array<double, 5>;

constexpr ByPair kPairScores{0, 0.25, 0.5, 0.75, 1};

ByPair transformed(const ByPair& values, auto function) {
  ByPair results{};
  std::ranges::transform(values, results.begin(), function);
  return results;
}

double weighted_sum(const ByPair& weights, const ByPair& values) {
  return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0);
}

// The likeliest distribution under which `values` have a mean of 0. By Lagrange, it is the observed one divided by
// 1 + multiplier * value, for the one multiplier that gives it that mean.
ByPair likeliest_with_mean_zero(const ByPair& observed, const ByPair& values) {
  double low = -1 / std::ranges::max(values), high = -1 / std::ranges::min(values);
  ByPair chances{};
  for (int halving = 0; halving < 50; ++halving) {
    const double multiplier = (low + high) / 2;
    for (std::size_t kind = 0; kind < chances.size(); ++kind)
      chances[kind] = observed[kind] / (1 + multiplier * values[kind]);
    (weighted_sum(chances, values) > 0 ? low : high) = multiplier;
  }
  return chances;
}

ByPair likeliest_with_logistic_elo(const ByPair& observed, double elo) {
  const double mean = score_of_elo(elo);
  return likeliest_with_mean_zero(observed, transformed(kPairScores, [mean](double score) { return score - mean; }));
}

// The condition mean - 1/2 = t * deviation is not linear, so it is linearised at the last estimate and solved again.
// This is Michel Van den Bergh's method (Comments on normalized Elo, 4.1), with the ten steps of Fishtest and
// fastchess.
ByPair likeliest_with_normalized_elo(const ByPair& observed, double elo) {
  const double t_value = std::numbers::sqrt2 * elo * std::numbers::ln10 / 800;  // Of a pair, which is two games.
  ByPair chances{0.2, 0.2, 0.2, 0.2, 0.2};
  for (int step = 0; step < 10; ++step) {
    const double mean = weighted_sum(chances, kPairScores);
    const auto squared_error = [mean](double score) { return (score - mean) * (score - mean); };
    const double deviation = std::sqrt(weighted_sum(chances, transformed(kPairScores, squared_error)));
    const auto condition = [&](double score) {
      return score - 0.5 - t_value * (deviation + squared_error(score) / deviation) / 2;
    };
    chances = likeliest_with_mean_zero(observed, transformed(kPairScores, condition));
  }
  return chances;
}

}  // namespace

double Sprt::upper_bound() const { return std::log((1 - error) / error); }

double Sprt::log_likelihood_ratio(const Tally& tally) const {
  if (tally.pairs() == 0) return 0;
  constexpr double kUnseen = 1e-3;  // A kind of pair that has not come up is still possible.
  ByPair counts{};
  std::ranges::transform(tally.pentanomial, counts.begin(),
                         [](std::int64_t count) { return count > 0 ? static_cast<double>(count) : kUnseen; });
  const double total = std::reduce(counts.begin(), counts.end());
  const ByPair observed = transformed(counts, [total](double count) { return count / total; });
  const auto likeliest = model == Model::logistic ? likeliest_with_logistic_elo : likeliest_with_normalized_elo;
  const auto log_likelihood = [&](double elo) {
    return weighted_sum(counts, transformed(likeliest(observed, elo), [](double chance) { return std::log(chance); }));
  };
  return log_likelihood(elo1) - log_likelihood(elo0);
}

Sprt::Decision Sprt::decide(const Tally& tally) const {
  const double ratio = log_likelihood_ratio(tally);
  if (ratio >= upper_bound()) return Decision::accept_h1;
  return ratio <= lower_bound() ? Decision::accept_h0 : Decision::undecided;
}

}  // namespace damier
