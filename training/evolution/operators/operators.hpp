#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "engine/storage/fields.hpp"
#include "engine/support/random.hpp"

// The operators of chapter II of the thesis. The defaults are those of its checkers experiment.
namespace damier::evolution {

// (mu + lambda): parents compete with their offspring. (mu, lambda): only the elite among them do.
enum class Survival { plus, comma };
enum class Selection { truncation, roulette, rank, tournament };
enum class Crossover { none, one_point, two_point, uniform };
// A child's step size comes with its gene, from either parent at random, or is the mean of both.
enum class StepRecombination { linked, discrete, intermediate };
// Step sizes stay, or each takes a random factor of its own, or also one that is common to the whole genome.
enum class SelfAdaptation { none, one_rate, two_rates };

struct Operators {
  int parents = 15;    // mu
  int offspring = 15;  // lambda
  Survival survival = Survival::plus;
  Selection selection = Selection::truncation;
  double win_probability = 0.75;  // Of the fitter of two, in a tournament selection.
  int elite = 0;                  // So many of the best survive, whatever the selection draws.
  bool keep_weakest = false;      // Under (mu, lambda) the last parent also stays, for diversity.

  Crossover crossover = Crossover::none;
  double crossover_rate = 1;  // For each child.
  StepRecombination step_recombination = StepRecombination::linked;
  double mutation_rate = 1;  // For each gene.
  SelfAdaptation self_adaptation = SelfAdaptation::one_rate;
  double tau = 0;  // How fast each step size changes; 0 for Schwefel's rule.

  std::optional<double> target_fitness;

  // How many compete in a generation.
  [[nodiscard]] int field_size() const {
    return offspring + (survival == Survival::plus ? parents : elite + int{keep_weakest && elite < parents});
  }
  [[nodiscard]] bool reached_by(double fitness) const { return target_fitness && fitness >= *target_fitness; }
  bool operator==(const Operators&) const = default;
};

// The indices from the fittest down. Of equals, the earlier comes first.
[[nodiscard]] std::vector<std::size_t> ranking(std::span<const double> fitness);

// The indices of the next parents, the fittest first. All selections but truncation draw with replacement, so a fit
// individual may fill several places and have that many more children.
[[nodiscard]] std::vector<std::size_t> survivors(std::span<const double> fitness, const Operators& operators,
                                                 Random random);

// Polynomial-decay averaging (Shamir and Zhang, 2013): a running average of generations 1 to `generation` that weighs
// the later ones more, and so cancels their noise without going back to the run's weak start. `share` is roughly the
// part of the run that counts: 0 keeps the latest alone, and 1 gives the plain mean.
inline void add_to_average(std::span<float> average, std::span<const float> latest, int generation, double share) {
  const auto weight = static_cast<float>(1 / (1 + share * (generation - 1)));
  for (std::size_t place = 0; place < average.size(); ++place)
    average[place] = (1 - weight) * average[place] + weight * latest[place];
}

inline constexpr int kMaxIndividuals = 1000;

// The flags of selection, crossover and mutation, the same for every command that evolves something.
void add_operator_flags(Fields& fields, Operators& operators);
// And those that only real genes have.
void add_step_flags(Fields& fields, Operators& operators);

// Throws a UsageError if the operators contradict each other.
void check(const Operators& operators);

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
