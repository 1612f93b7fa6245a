#pragma once

#include <string>

#include "training/arena/standings.hpp"

namespace damier::arena {

// The standings for scripts. An Elo that is infinite is null.
[[nodiscard]] std::string summary_json(const Standings& standings, const MatchSettings& settings);

}  // namespace damier::arena
