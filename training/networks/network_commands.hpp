#pragma once

#include "protocol/cli/program.hpp"

// The commands that work on one network file.
namespace damier {

int new_command(Arguments arguments);
int inspect_command(Arguments arguments);
int export_command(Arguments arguments);
int import_command(Arguments arguments);
int measure_command(Arguments arguments);

}  // namespace damier
