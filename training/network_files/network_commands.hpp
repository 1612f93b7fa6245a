#pragma once

#include "protocol/cli/program.hpp"

// The commands that make, show and convert a network's file.
namespace damier {

int new_command(Arguments arguments);
int inspect_command(Arguments arguments);
int export_command(Arguments arguments);
int import_command(Arguments arguments);

}  // namespace damier
