#pragma once

#include <span>
#include <vector>

#include "training/evolution/es/genome.hpp"

namespace damier {

// Normal deviates, drawn once. A mutation is a stretch of them, so it costs one random number, and processes that
// share a run need only tell each other results.
class NoiseTable {
 public:
  NoiseTable(std::size_t genes, Random random);

  [[nodiscard]] std::span<const float> draw(Random random) const;

 private:
  std::size_t genes_;
  std::vector<float> deviates_;
};

// genes + size * scale * direction, gene by gene.
[[nodiscard]] std::vector<float> moved(std::vector<float> genes, std::span<const GeneRange> ranges,
                                       std::span<const float> direction, double size);

// A mutation, and by how much the child that added it did better than the one that subtracted it.
struct MirroredResult {
  std::span<const float> noise;
  float advantage;
};

// The estimate of the way to better results: the sum of advantage * noise, over the root of the sum of the squared
// advantages. So its entries are about 1 in size, however many pairs there are and however many drew.
[[nodiscard]] std::vector<float> search_gradient(std::span<const MirroredResult> results);

}  // namespace damier
