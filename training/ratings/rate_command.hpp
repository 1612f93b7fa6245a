#pragma once

#include "protocol/cli/program.hpp"

namespace damier::ratings {

int rate_command(Arguments arguments);

}  // namespace damier::ratings
