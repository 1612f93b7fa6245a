#pragma once

#include "engine/search/paper/paper_search.hpp"
#include "engine/support/random.hpp"
#include "training/games/elo.hpp"
#include "training/games/game_loop.hpp"

namespace damier {

// The baseline of a run: the paper's search with a count of the pieces in the place of a network, a king being worth
// a man and a half. It draws lots among equal moves.
[[nodiscard]] MoveChooser piece_counter(Horizon horizon, Random random);

// Two games from one opening, in which a player has each colour once.
struct GamePair {
  PlayedGame as_black, as_white;

  void write(ByteWriter& writer) const {
    as_black.write(writer);
    as_white.write(writer);
  }
  [[nodiscard]] static GamePair read(ByteReader& reader) {
    return {PlayedGame::read(reader), PlayedGame::read(reader)};
  }
};

// The pairs of a measurement take the three-move ballots in an order that `random` gives.
[[nodiscard]] GamePair play_piece_counter(const MoveChooser& player, std::size_t pair, Horizon horizon,
                                          const GameRules& rules, const Random& random);

}  // namespace damier
