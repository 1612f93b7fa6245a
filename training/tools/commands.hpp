#pragma once

#include "protocol/cli/program.hpp"

namespace damier {

// damier-train endgames
int endgames_command(Arguments arguments);
// damier-train label
int label_command(Arguments arguments);

}  // namespace damier
