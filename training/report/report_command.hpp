#pragma once

#include "protocol/cli/program.hpp"

namespace damier::report {

int report_command(Arguments arguments);

}  // namespace damier::report
