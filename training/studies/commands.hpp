#pragma once

#include "protocol/cli/program.hpp"

// The commands of `damier-train study`. Each is defined in the folder of its name, and listed in train_main.cpp.
namespace damier::studies {

int reversi_study(Arguments arguments);
int rook_study(Arguments arguments);
int matrix_study(Arguments arguments);
int rps_study(Arguments arguments);
int islands_study(Arguments arguments);

}  // namespace damier::studies
