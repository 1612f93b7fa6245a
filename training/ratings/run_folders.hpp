#pragma once

#include <vector>

#include "training/evolution/checkpoint.hpp"

// Finding the runs that a user has named.
namespace damier::ratings {

// The folders seed-1, seed-2 and so on in this one, in the order of their numbers. A folder that has none, or is a run
// itself, stands for itself.
[[nodiscard]] std::vector<Path> run_folders_in(const Path& folder);

// Throws an Error that says why, if this is not the folder of a run.
[[nodiscard]] Checkpoint checkpoint_in(const Path& folder);

}  // namespace damier::ratings
