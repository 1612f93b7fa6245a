#pragma once

#include <string_view>
#include <vector>

#include "engine/network/kernels/kernel.hpp"

namespace damier {

// Those that this processor can run, the fastest last.
[[nodiscard]] std::vector<const Kernel*> usable_kernels();

// Throws an Error if there is none of that name, or this processor cannot run it.
[[nodiscard]] const Kernel& kernel_named(std::string_view name);

// The one that DAMIER_SIMD names, if it is set.
[[nodiscard]] const Kernel* forced_kernel();
// That one, or else the fastest.
[[nodiscard]] const Kernel& chosen_kernel();

}  // namespace damier
