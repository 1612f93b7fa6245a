#pragma once

#include <array>

#include "engine/rules/position.hpp"
#include "engine/rules/score.hpp"

// Win, draw and loss (WDL) chances: how the engine's games against itself go on from a score.
namespace damier {

// One player's, in thousandths that add up to 1,000.
struct Chances {
  static constexpr int kCertain = 1000;

  int win = 0, draw = kCertain, loss = 0;

  // From 0 to 1, a draw being half a point.
  [[nodiscard]] constexpr double expected_points() const { return (win + draw / 2.0) / kCertain; }
  [[nodiscard]] constexpr Chances for_opponent() const { return {loss, draw, win}; }
  // A loss is more likely than not.
  [[nodiscard]] constexpr bool is_lost() const { return 2 * loss > kCertain; }

  constexpr bool operator==(const Chances&) const = default;
};

// As in Stockfish's WDL model, the chance of a win is a logistic curve whose midpoint and width depend on the material,
// and that of a loss is its mirror image. Here the curve is in asinh(score / 10), since some large leads are drawn.
struct WdlModel {
  // Of a logarithm: a constant, a term that grows with the pieces, and one that matters only when few are left.
  using Terms = std::array<double, 3>;

  Terms midpoint, width;

  // From 0 to 1, for a score that is not decisive.
  [[nodiscard]] double win_rate(Score score, int pieces) const;
  [[nodiscard]] Chances chances(Score score, int pieces) const;
};

// Fitted to the built-in network by `damier-train wdl`.
[[nodiscard]] const WdlModel& built_in_wdl_model();

// For the player whose score it is. A decisive score is a certainty, and so is a draw by the built-in tables.
[[nodiscard]] Chances chances_of(Score score, const Position& position);

}  // namespace damier
