#pragma once

#include <ostream>
#include <span>

#include "training/evolution/evolve_request.hpp"

// The checkpoint from which a request goes on. Neither function writes a file, and their `notes` are for the user once
// nothing has been refused.
namespace damier {

// Those that may be used, the fastest last.
using Kernels = std::span<const Kernel* const>;

// The state before the first generation. A seed that is added to others takes the settings of such a `sibling`.
[[nodiscard]] Checkpoint first_checkpoint(const EvolveRequest& request, Kernels kernels, const Checkpoint* sibling,
                                          std::ostream& notes);
[[nodiscard]] Checkpoint resumed_checkpoint(const EvolveRequest& request, Kernels kernels, std::ostream& notes);

}  // namespace damier
