#pragma once

#include <string_view>

#include "protocol/cli/program.hpp"

namespace damier::arena {

// The arena starts itself with this command for each plug-in, whose crash or globals then hurt nobody.
inline constexpr std::string_view kHostCommand = "host";

// Loads a CheckerBoard plug-in, and speaks for it as much UCI as a match needs.
int host_command(Arguments arguments);

}  // namespace damier::arena
