#pragma once

#include "protocol/cli/program.hpp"

namespace damier {

int measure_command(Arguments arguments);

}  // namespace damier
