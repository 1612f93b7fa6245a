#pragma once

#include <cstdint>

namespace damier {

// For the side to move, in hundredths of a man. A game that ends in n plies scores kWin - n for the winner.
using Score = std::int32_t;

inline constexpr int kMaxPlies = 127;  // The longest line that the search follows.
inline constexpr int kMaxDepth = 100;

inline constexpr Score kDraw = 0;
inline constexpr Score kWin = 30000;
inline constexpr Score kInfinite = kWin + 1;
inline constexpr Score kMinMateScore = kWin - 1000;  // From here up, a score counts the plies to the end.
inline constexpr Score kTableWin = 20000;            // Less n: n plies from a win by the endgame tables.
inline constexpr Score kMaxEvaluation = 9000;        // The network's scores stay within this.

[[nodiscard]] constexpr Score win_in(int plies) { return kWin - plies; }
[[nodiscard]] constexpr Score loss_in(int plies) { return plies - kWin; }
[[nodiscard]] constexpr bool counts_plies(Score score) { return score >= kMinMateScore || score <= -kMinMateScore; }
[[nodiscard]] constexpr bool is_decisive(Score score) { return score > kMaxEvaluation || score < -kMaxEvaluation; }
[[nodiscard]] constexpr int plies_to_end(Score score) { return kWin - (score < 0 ? -score : score); }
// For a decisive score: to the end, or to the position that the tables know.
[[nodiscard]] constexpr int plies_to_decision(Score score) {
  return plies_to_end(score) - (counts_plies(score) ? 0 : kWin - kTableWin);
}

// The winner's moves to the end, negative for the loser: the N of "mate N".
[[nodiscard]] constexpr int moves_to_end(Score score) { return (score < 0 ? -1 : 1) * ((plies_to_end(score) + 1) / 2); }

}  // namespace damier
