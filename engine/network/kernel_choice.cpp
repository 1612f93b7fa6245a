#include "engine/network/kernel_choice.hpp"

#include <cstdlib>

#include "engine/support/error.hpp"

namespace damier {

std::vector<const Kernel*> usable_kernels() {
  std::vector<const Kernel*> kernels{&kBaselineKernel};
#if defined(__x86_64__) || defined(__i386__)
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return kernels;
  if (!__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2")) return kernels;
  kernels.push_back(&kAvx2Kernel);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
    kernels.push_back(__builtin_cpu_supports("avx512vnni") ? &kAvx512VnniKernel : &kAvx512Kernel);
#endif
  return kernels;
}

const Kernel& kernel_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Kernel* kernel : usable_kernels()) {
    if (kernel->name == lower_case(name)) return *kernel;
    names.emplace_back(kernel->name);
  }
  throw Error("there is no kernel {} for this processor, only {}", in_quotes(name), join(names, ", "));
}

const Kernel* forced_kernel() try {
  const char* const name = std::getenv("DAMIER_SIMD");
  return name == nullptr || *name == '\0' ? nullptr : &kernel_named(name);
} catch (const Error& error) {
  throw Error("DAMIER_SIMD: {}", error.what());
}

const Kernel& chosen_kernel() {
  const Kernel* const forced = forced_kernel();
  return forced != nullptr ? *forced : *usable_kernels().back();
}

}  // namespace damier
