#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/support/random.hpp"
#include "training/evolution/operators/operators.hpp"

namespace damier::evolution {

// For each gene, whether the child takes it from the mate. A cut lies between two genes, and two cuts differ.
[[nodiscard]] std::vector<bool> crossover_mask(Crossover crossover, std::size_t genes, Random& random);

// Genomes may differ in length: the child has the length of the parent that gave the last of the genes both have.
template <typename Gene>
[[nodiscard]] std::vector<Gene> crossed(const std::vector<Gene>& parent, const std::vector<Gene>& mate,
                                        Crossover crossover, Random& random) {
  const std::vector<bool> from_mate = crossover_mask(crossover, std::min(parent.size(), mate.size()), random);
  std::vector<Gene> child = !from_mate.empty() && from_mate.back() ? mate : parent;
  for (std::size_t gene = 0; gene < from_mate.size(); ++gene) child[gene] = from_mate[gene] ? mate[gene] : parent[gene];
  return child;
}

// A rate of 1 draws no random number, which spares the checkers experiment a third of its draws.
[[nodiscard]] inline bool happens(double rate, Random& random) { return rate >= 1 || random.chance(rate); }

// Real genes, each with the size of its own mutations.
struct RealGenes {
  std::vector<float> values;
  std::vector<float> steps;

  bool operator==(const RealGenes&) const = default;
};

[[nodiscard]] RealGenes crossed(const RealGenes& parent, const RealGenes& mate, const Operators& operators,
                                Random& random);

// s' = s exp(tau' N + tau N_i), then x' = x + s' N_i, with Schwefel's tau' = 1/sqrt(2n) and tau = 1/sqrt(2 sqrt n).
void mutate(std::span<float> values, std::span<float> steps, const Operators& operators, Random& random);

}  // namespace damier::evolution
