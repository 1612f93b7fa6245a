#pragma once

#include "training/evolution/paper/paper.hpp"
#include "training/games/piece_counter.hpp"
#include "training/games/worker_pool.hpp"

// Games as the paper has them played.
namespace damier {

// A network with the paper's search. The network must outlive it.
[[nodiscard]] MoveChooser paper_player(const PackedNetwork& network, Horizon horizon);

// Where a game begins and how far its players look, drawn as the settings allow.
struct GameSetup {
  Game opening;
  Horizon horizon;
};
[[nodiscard]] GameSetup draw_setup(const PaperSettings& settings, const Random& random);

[[nodiscard]] Tournament play_paper_tournament(std::span<const PackedNetwork> field, const PaperSettings& settings,
                                               const Random& random, const WorkerPool& pool);

// `keep`, if there is one, sees each pair of games in order.
[[nodiscard]] Tally measure_against_piece_counter(const PackedNetwork& network, std::size_t pairs, Horizon horizon,
                                                  const GameRules& rules, const Random& random, const WorkerPool& pool,
                                                  const std::function<void(const GamePair&)>& keep = {});

}  // namespace damier
