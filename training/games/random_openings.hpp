#pragma once

#include "engine/rules/game.hpp"
#include "engine/support/random.hpp"

namespace damier {

// A start for self-play: random moves, often with men taken off first, so that games differ, reach every phase, and
// are not all drawn. It is never an eleven-man opening, which leaves those for testing.
[[nodiscard]] Game random_opening(Random random);

}  // namespace damier
