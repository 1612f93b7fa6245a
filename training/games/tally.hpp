#pragma once

#include <array>
#include <cstdint>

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

  void add_pair(GameScore first, GameScore second);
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
  bool operator==(const Tally&) const = default;
};

}  // namespace damier
