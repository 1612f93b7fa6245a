#pragma once

#include <ostream>

#include "engine/options.hpp"

namespace damier {

inline constexpr int kBenchDepth = 11;

// Searches a fixed set of positions, and ends with the line "<nodes> nodes <n> nps". With the default options the
// count is the search's signature: a change that keeps it has not changed the search.
void run_bench(const Options& options, int depth, std::ostream& out);

}  // namespace damier
