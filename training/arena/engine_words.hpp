#pragma once

#include <vector>

#include "protocol/cli/program.hpp"
#include "training/arena/engines/player.hpp"

namespace damier::arena {

// The engines that words such as "name=A cmd=./a option.Hash=16" describe, one for each group. `host` is the program
// that loads plug-ins. Throws a UsageError that names the fault.
[[nodiscard]] std::vector<Entrant> entrants_from(const std::vector<std::vector<std::string>>& groups,
                                                 const Limits& common_limits, const Path& host);

}  // namespace damier::arena
