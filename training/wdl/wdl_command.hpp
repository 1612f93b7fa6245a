#pragma once

#include "protocol/cli/program.hpp"

namespace damier {

int wdl_command(Arguments arguments);

}  // namespace damier
