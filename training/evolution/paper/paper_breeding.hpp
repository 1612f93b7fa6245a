#pragma once

#include "engine/network/network.hpp"
#include "engine/storage/bytes.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/evolution/paper/paper.hpp"

namespace damier {

struct PaperGenes {
  evolution::RealGenes weights;  // All of a network's, with a step size of 0 for those that are held at zero.
  double king_value = 0;

  [[nodiscard]] PaperNetwork network() const { return {static_cast<float>(king_value), weights.values}; }
  // The geometric mean, since step sizes change by factors.
  [[nodiscard]] double typical_step() const;

  void write(ByteWriter& writer) const;
  [[nodiscard]] static PaperGenes read(ByteReader& reader);
};

// How the paper's players are born.
class PaperBreeding {
 public:
  using Genes = PaperGenes;

  explicit PaperBreeding(const PaperSettings& settings);

  [[nodiscard]] Genes founder(const Random& random) const;
  [[nodiscard]] Genes founder(const PaperNetwork& network) const;
  // Genes from another run, cut to this one's network and king values.
  [[nodiscard]] Genes fitted(Genes genes) const;

  [[nodiscard]] Genes crossed(const Genes& parent, const Genes& mate, const evolution::Operators& operators,
                              Random& random) const;
  void mutate(Genes& child, const evolution::Operators& operators, Random& random) const;

 private:
  PaperSettings settings_;
  std::vector<std::size_t> live_;  // The places of the weights that evolve.
};

}  // namespace damier
