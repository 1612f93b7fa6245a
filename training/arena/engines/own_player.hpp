#pragma once

#include "engine/options.hpp"
#include "training/arena/engines/player.hpp"

namespace damier::arena {

// Our own engine, in this process.
[[nodiscard]] std::unique_ptr<Player> start_own_player(const Options& options, const Oversight& oversight);

}  // namespace damier::arena
