#pragma once

#include <functional>

#include "training/arena/standings.hpp"

namespace damier::arena {

// Plays the match, or what is left of it, and keeps its files up to date. The live score goes to standard error.
// Once `wants_stop` says so it returns the games so far, which are saved. Throws an Error if an engine does not
// start or a file cannot be used.
[[nodiscard]] Standings play_match(const MatchSettings& settings, const std::function<bool()>& wants_stop);

}  // namespace damier::arena
