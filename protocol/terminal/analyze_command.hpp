#pragma once

#include "protocol/cli/program.hpp"

namespace damier {

// damier analyze
int analyze_command(Arguments arguments);

}  // namespace damier
