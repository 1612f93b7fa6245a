#pragma once

#include "training/arena/engines/player.hpp"

namespace damier::arena {

// Speaks Hub as pydraughts does for English checkers.
[[nodiscard]] std::unique_ptr<Player> start_hub_player(const Launch& launch, std::vector<EngineOption> options,
                                                       const Oversight& oversight);

}  // namespace damier::arena
