#pragma once

#include <cstdint>
#include <vector>

#include "training/evolution/method/run_paths.hpp"

// Which of a run's champions are rated.
namespace damier::ratings {

// The generations up to `last` whose champions have not been deleted, in order.
[[nodiscard]] std::vector<int> kept_champions(const RunPaths& paths, int last);

// At most `count` of them, evenly spaced, with the first and the last. The count is at least 2.
[[nodiscard]] std::vector<int> spread_of(const std::vector<int>& generations, std::size_t count);

// What tells a rated champion from another run's of the same generation.
[[nodiscard]] std::uint32_t champion_checksum(const RunPaths& paths, int generation);

}  // namespace damier::ratings
