#pragma once

#include "protocol/facade/options.hpp"
#include "training/arena/players/player.hpp"

namespace damier::arena {

// Our own engine, in this process.
[[nodiscard]] std::unique_ptr<Player> start_own_player(const Options& options, const Oversight& oversight);

}  // namespace damier::arena
