#pragma once

#include <string>

#include "training/games/game_loop.hpp"

namespace damier {

// A game that is kept for people to look at.
struct NamedGame {
  std::string black, white;
  PlayedGame played;
};

[[nodiscard]] std::string to_pdn(const NamedGame& game, std::string_view event, std::int64_t round);

}  // namespace damier
