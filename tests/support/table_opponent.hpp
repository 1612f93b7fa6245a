#pragma once

#include "engine/endgames/table_play.hpp"

namespace damier {

// Perfect play. In a draw it sets the most traps, leaving the largest share of replies that lose; in a loss it plays
// each move out and takes the longest.
// The position must be in the tables, and have a legal move.
Move toughest_move(const EndgameTables& tables, const Game& game);

}  // namespace damier
