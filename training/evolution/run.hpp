#pragma once

#include <span>

#include "engine/network/packed_network.hpp"
#include "training/evolution/evolve_command.hpp"
#include "training/evolution/method/method.hpp"
#include "training/evolution/run_folder.hpp"

namespace damier {

// Plays generations from the checkpoint on, until the run is finished or Interrupted. The checkpoint follows.
// Only the root rank has a folder.
void run_generations(Method& method, const WorkerPool& pool, RunFolder* folder, Checkpoint& checkpoint);

// The checkpoint from which a request goes on. Neither function writes a file.
// Those that may be used, the fastest last.
using Kernels = std::span<const Kernel* const>;

// The state before the first generation. A seed that is added to others takes the settings of such a `sibling`.
[[nodiscard]] Checkpoint first_checkpoint(const EvolveRequest& request, Kernels kernels,
                                          const Checkpoint* sibling = nullptr);
[[nodiscard]] Checkpoint resumed_checkpoint(const EvolveRequest& request, Kernels kernels);

}  // namespace damier
