#include "training/evolution/operators/variation.hpp"

#include <cmath>

namespace damier::evolution {

std::vector<bool> crossover_mask(Crossover crossover, std::size_t genes, Random& random) {
  std::vector<bool> from_mate(genes);
  if (crossover == Crossover::uniform) {
    for (std::size_t gene = 0; gene < genes; ++gene) from_mate[gene] = random.chance(0.5);
  } else if (crossover != Crossover::none && genes >= 2) {
    const std::size_t gaps = genes - 1;
    const std::size_t cut = 1 + random.below(gaps);
    const bool twice = crossover == Crossover::two_point && gaps >= 2;
    const std::size_t other_cut = twice ? 1 + (cut + random.below(gaps - 1)) % gaps : genes;
    for (std::size_t gene = std::min(cut, other_cut); gene < std::max(cut, other_cut); ++gene) from_mate[gene] = true;
  }
  return from_mate;
}

RealGenes crossed(const RealGenes& parent, const RealGenes& mate, const Operators& operators, Random& random) {
  const std::vector<bool> from_mate = crossover_mask(operators.crossover, parent.values.size(), random);
  RealGenes child = parent;
  for (std::size_t gene = 0; gene < from_mate.size(); ++gene) {
    const RealGenes& giver = from_mate[gene] ? mate : parent;
    child.values[gene] = giver.values[gene];
    switch (operators.step_recombination) {
      case StepRecombination::linked: child.steps[gene] = giver.steps[gene]; break;
      case StepRecombination::discrete: child.steps[gene] = (random.chance(0.5) ? mate : parent).steps[gene]; break;
      case StepRecombination::intermediate: child.steps[gene] = (parent.steps[gene] + mate.steps[gene]) / 2; break;
    }
  }
  return child;
}

void mutate(std::span<float> values, std::span<float> steps, const Operators& operators, Random& random) {
  const auto genes = static_cast<double>(values.size());
  const double tau = operators.tau > 0 ? operators.tau : 1 / std::sqrt(2 * std::sqrt(genes));
  const double common =
      operators.self_adaptation == SelfAdaptation::two_rates ? random.normal() / std::sqrt(2 * genes) : 0;
  for (std::size_t gene = 0; gene < values.size(); ++gene) {
    if (!happens(operators.mutation_rate, random)) continue;
    if (operators.self_adaptation != SelfAdaptation::none)
      steps[gene] = static_cast<float>(steps[gene] * std::exp(common + tau * random.normal()));
    values[gene] = static_cast<float>(values[gene] + steps[gene] * random.normal());
  }
}

}  // namespace damier::evolution
