#include "training/evolution/es/strategy.hpp"

#include <cmath>

namespace damier {

constexpr std::size_t kMutations = 1 << 20;

NoiseTable::NoiseTable(std::size_t genes, Random random) : genes_(genes), deviates_(kMutations + genes) {
  for (float& deviate : deviates_) deviate = static_cast<float>(random.normal());
}

std::span<const float> NoiseTable::draw(Random random) const {
  return std::span(deviates_).subspan(random.below(kMutations), genes_);
}

std::vector<float> moved(std::vector<float> genes, std::span<const GeneRange> ranges, std::span<const float> direction,
                         double size) {
  for (std::size_t gene = 0; gene < genes.size(); ++gene)
    genes[gene] += static_cast<float>(size) * ranges[gene].scale * direction[gene];
  return genes;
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
