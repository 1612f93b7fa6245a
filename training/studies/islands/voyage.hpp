#pragma once

#include "engine/support/random.hpp"
#include "training/studies/islands/alexis.hpp"
#include "training/studies/islands/archipelago.hpp"

namespace damier::studies::islands {

inline constexpr int kRounds = 4;
inline constexpr int kNavigationTiles = 6;  // So many are drawn in a round before anyone may land.
inline constexpr int kHouses = 8;

// A finished game. The first player is at 0.
struct Voyage {
  Archipelago archipelago;
  std::array<int, 2> houses;
  std::array<int, 2> scores;

  // 1 for a win, and a half for a draw.
  [[nodiscard]] double points_of(int player) const {
    return scores[0] == scores[1] ? 0.5 : scores[player] > scores[1 - player] ? 1 : 0;
  }
};

[[nodiscard]] Voyage play_voyage(const TileSet& tiles, const Alexis& first, const Alexis& second, const Random& random);

}  // namespace damier::studies::islands
