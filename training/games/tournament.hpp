#pragma once

#include <vector>

#include "engine/support/random.hpp"
#include "training/games/elo.hpp"
#include "training/games/game_loop.hpp"

// Who plays whom in a generation, and what they get for it. A player is known by its place in the field.
namespace damier {

struct Pairing {
  std::size_t black, white;
};

// Each player has Black against that many others, and meets one again only when it has met them all.
// A lone player plays itself.
[[nodiscard]] std::vector<Pairing> draw_pairings(std::size_t players, int opponents, Random random);

struct Scoring {
  double win = 1, draw = 0, loss = -2;
  // A drawn game counts as the share tanh(material_weight * lead in men) of a win for the side that leads, and of a
  // loss for the other.
  double material_weight = 0;
};

// From -1 to 1: the result, or for a draw that share.
[[nodiscard]] double value_for_black(const PlayedGame& played, double material_weight);

struct Tournament {
  std::size_t players = 0;
  std::vector<Pairing> pairings;
  std::vector<PlayedGame> games;  // One for each pairing.

  // For each player. A game counts for both sides.
  [[nodiscard]] std::vector<Tally> outcomes() const;
  [[nodiscard]] std::vector<double> points(const Scoring& scoring) const;
};

}  // namespace damier
