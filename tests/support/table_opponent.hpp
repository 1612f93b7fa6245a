#pragma once

#include "engine/endgames/table_play.hpp"

namespace damier {

// Perfect play, which in a draw sets the most traps: it leaves the largest share of replies that lose.
// The position must be in the tables, and have a legal move.
Move toughest_move(const EndgameTables& tables, const Game& game);

}  // namespace damier
