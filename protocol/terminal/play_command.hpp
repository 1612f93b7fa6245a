#pragma once

#include "protocol/cli/program.hpp"

namespace damier {

// damier play
int play_command(Arguments arguments);

}  // namespace damier
