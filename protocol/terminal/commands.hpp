#pragma once

#include "engine/search/limits.hpp"
#include "protocol/cli/command_line.hpp"

namespace damier {

// damier play, damier analyze, damier solve, damier pdn and damier book.
int play_command(Arguments arguments);
int analyze_command(Arguments arguments);
int solve_command(Arguments arguments);
int pdn_command(Arguments arguments);
int book_moves_command(Arguments arguments);

// Adds --movetime, --depth and --nodes. The caller falls back on `default_time`, in milliseconds, if none is given.
inline void add_limit_flags(CommandLine& line, Limits& limits, int default_time) {
  constexpr std::int64_t kDay = 86'400'000;
  line.integer("movetime", limits.move_time, 1, kDay,
               fmt::format("milliseconds for each move (default {})", default_time));
  line.integer("depth", limits.depth, 1, kMaxDepth, "plies to search, in place of a time");
  line.integer("nodes", limits.nodes, 1, INT64_MAX / 2, "positions to search, in place of a time");
}

}  // namespace damier
