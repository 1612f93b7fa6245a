#pragma once

#include "engine/storage/bytes.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/evolution/strong/strong.hpp"

namespace damier {

struct StrongGenes {
  FloatNetwork network;
  Hyperparameters hyperparameters;
  double error = 0;  // On the samples that it learned from last.

  void write(ByteWriter& writer) const;
  [[nodiscard]] static StrongGenes read(ByteReader& reader);
};

// How the strong preset's players are born: a child's hyperparameters change at random, and then it learns by them from
// the population's games. What it learns it passes on.
struct StrongBreeding {
  using Genes = StrongGenes;

  const StrongSettings& settings;
  std::span<const TrainingSample> samples;
  const Kernel& kernel = chosen_kernel();

  [[nodiscard]] Genes crossed(const Genes& parent, const Genes& mate, const evolution::Operators& operators,
                              Random& random) const;
  void mutate(Genes& child, const evolution::Operators& operators, Random& random) const;
};

}  // namespace damier
