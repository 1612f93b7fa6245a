#pragma once

#include <vector>

#include "engine/support/random.hpp"
#include "training/studies/rook/mate_table.hpp"

namespace damier::studies::rook {

enum class Player {
  paper,     // The paper's search. Of equal moves it plays the first.
  shuffled,  // The same, but it plays any of them.
  quick,     // As shuffled, but of two mates it prefers the nearer.
  perfect,
  random,
};

enum class Ending { mate, stalemate, rook_taken, repetition, fifty_moves };

struct Playout {
  std::vector<Position> positions;  // From the start.
  Ending ending;

  [[nodiscard]] int white_moves() const {
    return static_cast<int>(positions.size() - (positions.front().white_to_move ? 0 : 1)) / 2;
  }
};

// Plays until mate or a draw, which the third occurrence of a position is, and so are fifty moves a side.
[[nodiscard]] Playout play_out(const MateTable& table, const Position& start, Player white, Player black, int depth,
                               Random random);

}  // namespace damier::studies::rook
