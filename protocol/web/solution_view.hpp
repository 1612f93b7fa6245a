#pragma once

#include "engine/proof/solution.hpp"
#include "protocol/web/views.hpp"

// A solution as the page gets it, and as a part of a game.
namespace damier::web {

[[nodiscard]] Json solution_view(const Solution& solution, const Position& position, const WdlModel& wdl);

// Plays the moves of a solution's PDN from the cursor, with their variations, their stars and its summary, and goes to
// the first. All that the game has stays. A problem without moves takes them as its own if they bear out its result.
void add_solution(Cursor& cursor, const GameTree& solution);

}  // namespace damier::web
