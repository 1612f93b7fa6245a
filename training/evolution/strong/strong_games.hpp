#pragma once

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/packed_network.hpp"
#include "training/evolution/strong/strong_settings.hpp"
#include "training/games/tournament.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {

// A tournament under the full search, each opening being played with both colours. It decides who survives, and its
// quiet positions are added to `lessons`.
[[nodiscard]] Tournament play_strong_tournament(std::span<const PackedNetwork> field, const StrongSettings& settings,
                                                const EndgameTables& tables, const Random& random,
                                                const WorkerPool& pool, std::vector<TrainingSample>& lessons);

}  // namespace damier
