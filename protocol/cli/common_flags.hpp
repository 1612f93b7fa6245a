#pragma once

#include <cstdint>
#include <limits>

#include "protocol/cli/command_line.hpp"

// The flags that every command for a long, repeatable job has.
namespace damier {

inline void add_threads_flag(CommandLine& line, int& threads) {
  line.integer("threads", threads, 1, 1024, "the result is the same for any number");
}

inline void add_seed_flag(CommandLine& line, std::uint64_t& seed) {
  line.integer("seed", seed, 0, std::numeric_limits<std::int64_t>::max(), "one seed gives one result");
}

}  // namespace damier
