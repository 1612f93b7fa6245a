#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>

#include "engine/options.hpp"
#include "protocol/cli/command_line.hpp"

// Flags that several commands have.
namespace damier {

inline void add_threads_flag(CommandLine& line, int& threads) {
  line.integer("threads", threads, 1, 1024, "the result is the same for any number");
}

inline void add_seed_flag(Fields& line, std::uint64_t& seed) {
  line.integer("seed", seed, 0, std::numeric_limits<std::int64_t>::max(), "one seed gives one result");
}

// Adds a flag for each of the engine's options but those whose flags are `left_out`.
void add_engine_flags(CommandLine& line, Options& options, std::initializer_list<std::string_view> left_out = {});

}  // namespace damier
