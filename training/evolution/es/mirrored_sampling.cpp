#include "training/evolution/es/mirrored_sampling.hpp"

#include <cmath>

namespace damier {
namespace {

constexpr std::size_t kMutations = 1 << 20;

}  // namespace

NoiseTable::NoiseTable(std::size_t genes, Random random) : genes_(genes), deviates_(kMutations + genes) {
  for (float& deviate : deviates_) deviate = static_cast<float>(random.normal());
}

std::span<const float> NoiseTable::draw(Random random) const {
  return std::span(deviates_).subspan(random.below(kMutations), genes_);
}

std::vector<float> mutated(std::span<const float> parent, std::span<const float> sigmas, std::span<const float> noise,
                           float sign) {
  std::vector<float> child(parent.size());
  for (std::size_t gene = 0; gene < child.size(); ++gene)
    child[gene] = parent[gene] + sign * sigmas[gene] * noise[gene];
  return child;
}

std::vector<float> search_gradient(std::span<const MirroredResult> results) {
  double squares = 0;
  for (const MirroredResult& result : results) squares += double{result.advantage} * result.advantage;
  std::vector<float> gradient(results.front().noise.size());
  for (const auto& [noise, advantage] : results) {
    if (advantage == 0) continue;
    const auto weight = static_cast<float>(advantage / std::sqrt(squares));
    for (std::size_t gene = 0; gene < gradient.size(); ++gene) gradient[gene] += weight * noise[gene];
  }
  return gradient;
}

}  // namespace damier
