#pragma once

#include "engine/search/limits.hpp"
#include "protocol/cli/command_line.hpp"

namespace damier {

// Adds --movetime, --depth and --nodes. The caller falls back on `usual_time`, in milliseconds, if none is given.
void add_limit_flags(CommandLine& line, Limits& limits, int usual_time);

}  // namespace damier
