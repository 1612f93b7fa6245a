#pragma once

#include <concepts>

#include "training/evolution/selection.hpp"
#include "training/evolution/variation.hpp"

namespace damier::evolution {

// What the loop needs to know of a kind of individual.
template <typename S>
concept Species = requires(const S& species, const typename S::Genome& parent, typename S::Genome& child,
                           const Operators& operators, Random& random) {
  { species.crossed(parent, parent, operators, random) } -> std::same_as<typename S::Genome>;
  species.mutate(child, operators, random);
};

template <Species S>
using Population = std::vector<typename S::Genome>;

// The parents take turns. Each child has a random stream of its own, so children may be made in any order.
template <Species S>
[[nodiscard]] typename S::Genome child_of(const S& species, const Population<S>& parents, std::size_t number,
                                          const Operators& operators, const Random& brood) {
  Random random = brood.fork(number);
  const std::size_t parent = number % parents.size();
  const bool mates =
      operators.crossover != Crossover::none || operators.step_recombination != StepRecombination::linked;
  typename S::Genome child = parents[parent];
  if (mates && parents.size() > 1 && happens(operators.crossover_rate, random)) {
    const std::size_t mate = (parent + 1 + random.below(parents.size() - 1)) % parents.size();
    child = species.crossed(child, parents[mate], operators, random);
  }
  species.mutate(child, operators, random);
  return child;
}

// A generation's field: the parents (given fittest first) that may live on, then the offspring.
template <Species S>
[[nodiscard]] Population<S> with_offspring(const S& species, const Population<S>& parents, const Operators& operators,
                                           const Random& random) {
  Population<S> field;
  for (int place = 0; place < std::ssize(parents); ++place) {
    const bool weakest = operators.keep_weakest && place + 1 == std::ssize(parents);
    if (operators.survival == Survival::plus || place < operators.elite || weakest) field.push_back(parents[place]);
  }
  for (int number = 0; number < operators.offspring; ++number)
    field.push_back(child_of(species, parents, number, operators, random));
  return field;
}

template <typename Genome>
struct Generation {
  int number;  // From 1.
  std::vector<Genome> field;
  std::vector<double> fitness;

  [[nodiscard]] std::size_t best() const { return ranking(fitness).front(); }
  [[nodiscard]] const Genome& champion() const { return field[best()]; }
  [[nodiscard]] double best_fitness() const { return fitness[best()]; }

  [[nodiscard]] std::vector<Genome> selected(const Operators& operators, const Random& random) const {
    std::vector<Genome> parents;
    for (const std::size_t index : survivors(fitness, operators, random)) parents.push_back(field[index]);
    return parents;
  }
};

// Evolves from a first field until the last generation or the target fitness, and returns that generation.
// score(field, random) gives every fitness at once, since players may be judged against each other.
// watch(generation) sees each generation, and ends the run by returning false.
template <Species S, typename Score, typename Watch>
Generation<typename S::Genome> evolve(const S& species, Population<S> field, const Operators& operators,
                                      int generations, const Random& run, Score score, Watch watch) {
  for (int number = 1;; ++number) {
    const Random random = run.fork(number);
    std::vector<double> fitness = score(std::as_const(field), random.fork("games"));
    Generation<typename S::Genome> generation{number, std::move(field), std::move(fitness)};
    if (!watch(std::as_const(generation)) || number >= generations || operators.reached_by(generation.best_fitness()))
      return generation;
    const Population<S> parents = generation.selected(operators, random.fork("selection"));
    field = with_offspring(species, parents, operators, random.fork("offspring"));
  }
}

}  // namespace damier::evolution
