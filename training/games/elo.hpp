#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <tuple>

#include "engine/rules/game.hpp"

namespace damier {

// A game's result for one player. The value is its half-points.
enum class GameScore : std::uint8_t { loss, draw, win };

[[nodiscard]] constexpr GameScore score_for(Colour colour, Result result) {
  if (result == Result::draw) return GameScore::draw;
  return result == win_for(colour) ? GameScore::win : GameScore::loss;
}

// One player's games against another. A pair is one opening played with both colours: its two results depend on each
// other, so it is the pairs that are the samples of the statistics.
struct Tally {
  std::int64_t wins = 0, draws = 0, losses = 0;
  std::array<std::int64_t, 5> pentanomial{};  // The pairs that gave 0, 1/2, 1, 1 1/2 and 2 points.

  // The results of the games in which the player had Black and White.
  void add_pair(Result as_black, Result as_white);
  // A game that lacks its partner counts in the score, but not in the Elo or the SPRT.
  void add_unpaired(GameScore game);
  // Adds the partner of a game that was added unpaired.
  void complete_pair(GameScore first, GameScore second);

  [[nodiscard]] std::int64_t games() const { return wins + draws + losses; }
  [[nodiscard]] std::int64_t pairs() const;
  [[nodiscard]] double points() const { return static_cast<double>(2 * wins + draws) / 2; }
  // The share of the points, from 0 to 1; a half before any game.
  [[nodiscard]] double score() const { return games() == 0 ? 0.5 : points() / static_cast<double>(games()); }

  // The same games as the opponent counts them.
  [[nodiscard]] Tally reversed() const;

  Tally& operator+=(const Tally& other);
  static auto stored(auto& it) { return std::tie(it.wins, it.draws, it.losses, it.pentanomial); }
  bool operator==(const Tally&) const = default;
};

// All of a player's games. Each pairing has a `first` and a `second` player, and the first one's `tally`.
[[nodiscard]] Tally total_of(std::size_t player, const auto& pairings) {
  Tally total;
  for (const auto& pairing : pairings) {
    if (pairing.first == player) total += pairing.tally;
    if (pairing.second == player) total += pairing.tally.reversed();
  }
  return total;
}

// The logistic model: a lead of 400 Elo is odds of ten to one. A score of 0 or 1 is infinitely far off.
[[nodiscard]] double elo_of_score(double score);
[[nodiscard]] double score_of_elo(double elo);

inline constexpr double kDeviationsFor95 = 1.959963984540054;

// A value with its 95% interval.
struct Estimate {
  double value, low, high;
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
