#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/endgames/solver/solved_slices.hpp"

namespace damier {

struct SolvedTable {
  Slice slice;
  std::string file_bytes;
};

// Makes the tables of a slice and of its mirror, which need each other: solves, verifies and compresses them.
// `on_progress` is told the share that is done. The bytes do not depend on the number of threads.
[[nodiscard]] std::vector<SolvedTable> solve_slice(const Slice& slice, SolvedSlices& solved, int threads,
                                                   const std::function<void(double)>& on_progress = {});

}  // namespace damier
