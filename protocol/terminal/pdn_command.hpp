#pragma once

#include "protocol/cli/program.hpp"

namespace damier {

// damier pdn
int pdn_command(Arguments arguments);

}  // namespace damier
