#pragma once

#include <span>
#include <vector>

#include "training/games/elo.hpp"

namespace damier::ratings {

// The games between two players, as `player` counts them.
struct Pairing {
  std::size_t player, opponent;
  Tally tally;
};

// The maximum-likelihood Elo ratings of the Bradley-Terry model, in which a draw is half a win. Player 0 is at 0, and
// each 95% interval is that of the lead over it. The pairings must connect all players, of whom there are two or
// more.
//
// The prior keeps a score of 100% finite: each player of a round robin gets one more game, which is shared among its
// opponents, and half won. The intervals come from the sandwich estimator with the pairs of games as its samples, so
// that they narrow with many draws and widen where the results go round in circles.
[[nodiscard]] std::vector<Estimate> fit_ratings(std::size_t players, std::span<const Pairing> pairings);

}  // namespace damier::ratings
