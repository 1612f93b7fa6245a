#include "training/games/elo.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "engine/support/text.hpp"

namespace damier {

void Tally::add_pair(Result as_black, Result as_white) {
  const GameScore first = score_for(Colour::black, as_black);
  add_unpaired(first);
  complete_pair(first, score_for(Colour::white, as_white));
}

void Tally::complete_pair(GameScore first, GameScore second) {
  add_unpaired(second);
  ++pentanomial[static_cast<std::size_t>(first) + static_cast<std::size_t>(second)];
}

void Tally::add_unpaired(GameScore game) {
  ++(game == GameScore::win ? wins : game == GameScore::draw ? draws : losses);
}

std::int64_t Tally::pairs() const { return std::reduce(pentanomial.begin(), pentanomial.end()); }

Tally Tally::reversed() const {
  Tally other{losses, draws, wins, pentanomial};
  std::ranges::reverse(other.pentanomial);
  return other;
}

Tally& Tally::operator+=(const Tally& other) {
  wins += other.wins;
  draws += other.draws;
  losses += other.losses;
  for (std::size_t kind = 0; kind < pentanomial.size(); ++kind) pentanomial[kind] += other.pentanomial[kind];
  return *this;
}

namespace {

struct MeanOfPairs {
  double mean = 0;
  double standard_error = 0;
};

// There must be a pair.
MeanOfPairs mean_of_pairs(const Tally& tally) {
  const auto pairs = static_cast<double>(tally.pairs());
  const auto average = [&](auto value_of_score) {
    double sum = 0;
    for (int half_points = 0; half_points <= 4; ++half_points)
      sum += static_cast<double>(tally.pentanomial[half_points]) * value_of_score(half_points / 4.0);
    return sum / pairs;
  };
  const double mean = average([](double score) { return score; });
  const double variance = average([mean](double score) { return (score - mean) * (score - mean); });
  return {mean, std::sqrt(variance / pairs)};
}

}  // namespace

double elo_of_score(double score) {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  if (score <= 0) return -kEndless;
  return score >= 1 ? kEndless : 400 * std::log10(score / (1 - score));
}

double score_of_elo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

Estimate estimate_score(const Tally& tally) {
  if (tally.pairs() == 0) return {0.5, 0, 1};
  const auto [mean, standard_error] = mean_of_pairs(tally);
  if (standard_error == 0) {
    // Pairs that all came out alike are no proof of certainty. This share of others could have gone unseen.
    const double unseen = 1 - std::pow(0.05, 1 / static_cast<double>(tally.pairs()));
    return {mean, mean - mean * unseen, mean + (1 - mean) * unseen};
  }
  const double margin = kDeviationsFor95 * standard_error;
  return {mean, std::max(0.0, mean - margin), std::min(1.0, mean + margin)};
}

Estimate estimate_elo(const Tally& tally) {
  const Estimate score = estimate_score(tally);
  return {elo_of_score(score.value), elo_of_score(score.low), elo_of_score(score.high)};
}

double likelihood_of_superiority(const Tally& tally) {
  if (tally.pairs() == 0) return 0.5;
  const auto [mean, standard_error] = mean_of_pairs(tally);
  if (standard_error > 0) return std::erfc((0.5 - mean) / standard_error / std::numbers::sqrt2) / 2;
  if (mean == 0.5) return 0.5;
  // Without a variance there is still the sign test: each pair fell on the same side, as a fair coin might.
  const double by_luck = std::pow(0.5, static_cast<double>(tally.pairs() + 1));
  return mean > 0.5 ? 1 - by_luck : by_luck;
}

std::string elo_text(double elo) {
  const std::string size = std::isinf(elo) ? "inf" : fmt::format("{:.1f}", std::abs(elo));
  return fmt::format("{}{}", elo < 0 && size != "0.0" ? '-' : '+', size);
}

std::string elo_text(const Estimate& elo) {
  return fmt::format("{} [{}, {}]", elo_text(elo.value), elo_text(elo.low), elo_text(elo.high));
}

std::string to_text(const Tally& tally) { return fmt::format("+{} ={} -{}", tally.wins, tally.draws, tally.losses); }

}  // namespace damier
