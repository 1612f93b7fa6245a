#pragma once

#include <initializer_list>

#include "engine/options.hpp"
#include "protocol/cli/command_line.hpp"

namespace damier {

// Adds a flag for each of the engine's options but those whose flags are `left_out`.
void add_engine_flags(CommandLine& line, Options& options, std::initializer_list<std::string_view> left_out = {});

}  // namespace damier
