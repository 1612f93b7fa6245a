#pragma once

#include "engine/search/paper/paper_search.hpp"
#include "engine/support/random.hpp"
#include "training/evolution/paper/paper.hpp"
#include "training/games/elo.hpp"
#include "training/games/game_loop.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {

// Two games from one opening, in which a player has each colour once.
struct GamePair {
  PlayedGame as_black, as_white;

  static auto stored(auto& it) { return std::tie(it.as_black, it.as_white); }
};

// A network with the paper's search. The network must outlive it.
[[nodiscard]] MoveChooser paper_player(const PackedNetwork& network, Horizon horizon);

// Where a game begins and how far its players look, drawn as the settings allow.
struct GameSetup {
  Game opening;
  Horizon horizon;
};
[[nodiscard]] GameSetup draw_setup(const PaperSettings& settings, const Random& random);

// The pairs take the three-move ballots in an order that `random` gives.
// A pair of games that have both been played before is left out. `keep`, if there is one, sees the others in order.
[[nodiscard]] Tally measure_against_piece_counter(const PackedNetwork& network, std::size_t pairs, Horizon horizon,
                                                  const GameRules& rules, const Random& random, const WorkerPool& pool,
                                                  const std::function<void(const GamePair&)>& keep = {});

}  // namespace damier
