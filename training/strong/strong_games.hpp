#pragma once

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/packed_network.hpp"
#include "training/crew/crew.hpp"
#include "training/strong/strong_settings.hpp"
#include "training/tournament/tournament.hpp"

namespace damier {

// A tournament under the full search, each opening being played with both colours. It decides who survives, and its
// quiet positions are added to `lessons`.
[[nodiscard]] Tournament play_strong_tournament(std::span<const PackedNetwork> field, const StrongSettings& settings,
                                                const EndgameTables& tables, const Random& random, const Crew& crew,
                                                std::vector<Lesson>& lessons);

}  // namespace damier
