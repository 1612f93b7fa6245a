#pragma once

#include <string>

#include "training/arena/standings.hpp"

namespace damier::arena {

// The game with its players, its end, and each move's score, depth and time.
[[nodiscard]] std::string game_pdn(const MatchSettings& settings, const Fixture& fixture, const RefereedGame& game);

}  // namespace damier::arena
