#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/support/random.hpp"
#include "engine/storage/fields.hpp"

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

}  // namespace damier::evolution
