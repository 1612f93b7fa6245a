#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "training/evolution/es/tuple_weights.hpp"

namespace damier {

// A number of men that is a sum of up to three genes, each with a factor.
struct GeneSum {
  struct Part {
    int gene = 0;
    float factor = 0;
  };
  std::array<Part, 3> parts;

  [[nodiscard]] float of(std::span<const float> genes) const {
    float sum = 0;
    for (const auto [gene, factor] : parts) sum += factor * genes[gene];
    return sum;
  }
};

// Each gene stands for one, two or three pieces: on given squares, anywhere along a row, or anywhere at all. So what
// games teach of a formation in one place holds in the others too, until they show the difference. Checkpoints depend
// on their order and factors.
struct TupleGenes {
  // It changes evenly with the phase.
  struct Tapered {
    GeneSum mean, slope;
  };
  // Two or three pieces within one tuple. They count in every pattern that has them.
  struct Formation {
    int place;  // That of the pattern with no other pieces.
    GeneSum weight;
  };

  std::array<Tapered, StrongNetwork::kInputs> piece_squares;
  Tapered man, crown, tempo;  // A king is worth a man and a crown.
  std::vector<Formation> formations;
  int count = 0;
};

[[nodiscard]] const TupleGenes& tuple_genes();
// The weights with what these genes add to them.
[[nodiscard]] TupleWeights with_genes(TupleWeights weights, std::span<const float> genes);

}  // namespace damier
