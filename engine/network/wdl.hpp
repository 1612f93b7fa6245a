#pragma once

#include <array>
#include <cmath>
#include <string>
#include <string_view>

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
  static constexpr double kMaxTerm = 10;

  // Each network has its own. These are for one whose file has none, and suit any that counts a man as 100.
  Terms midpoint{0.501, -0.121, 0.534}, width{-0.955, 0.329, 0.743};

  // The chance of a win with that many pieces on the board.
  struct Curve {
    double midpoint, width;

    // From 0 to 1. The lead is the lead_of() a score that is not decisive.
    [[nodiscard]] double win_rate(double lead) const { return 1 / (1 + std::exp((midpoint - lead) / width)); }
  };
  [[nodiscard]] Curve curve(int pieces) const;
  [[nodiscard]] static double lead_of(Score score) { return std::asinh(score / 10.0); }

  // For the player whose score it is. A decisive score is a certainty, and so is a draw that `is_known` by the endgame
  // tables, or that the built-in ones would know.
  [[nodiscard]] Chances chances(Score score, const Position& position, bool is_known = false) const;

  // "midpoint=0.501,-0.121,0.534 width=-0.955,0.329,0.743", and the way back, which throws an Error for any other text.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] static WdlModel parse(std::string_view text);

  bool operator==(const WdlModel&) const = default;
};

}  // namespace damier
