#pragma once

#include "protocol/cli/program.hpp"

namespace damier::arena {

// damier-arena: a match between programs.
int arena_command(Arguments arguments);

// damier-train match: a match between two networks, in this process.
int match_command(Arguments arguments);

}  // namespace damier::arena
