#pragma once

#include <concepts>

#include "training/evolution/operators/operators.hpp"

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

// Makes the children one after the other. A caller with threads to spare hands in its own way.
struct InTurn {
  template <typename Make>
  auto operator()(std::size_t count, Make make) const {
    std::vector<decltype(make(0))> made;
    for (std::size_t number = 0; number < count; ++number) made.push_back(make(number));
    return made;
  }
};

// A generation's field: the parents (given fittest first) that may live on, then the offspring.
template <Species S, typename Spread = InTurn>
[[nodiscard]] Population<S> with_offspring(const S& species, const Population<S>& parents, const Operators& operators,
                                           const Random& random, Spread spread = {}) {
  Population<S> field;
  for (int place = 0; place < std::ssize(parents); ++place) {
    const bool weakest = operators.keep_weakest && place + 1 == std::ssize(parents);
    if (operators.survival == Survival::plus || place < operators.elite || weakest) field.push_back(parents[place]);
  }
  const auto make = [&](std::size_t number) { return child_of(species, parents, number, operators, random); };
  for (auto& child : spread(operators.offspring, make)) field.push_back(std::move(child));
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

  // The places in the field of the next generation's parents.
  [[nodiscard]] std::vector<std::size_t> surviving(const Operators& operators, const Random& run) const {
    return survivors(fitness, operators, run.fork(number).fork("selection"));
  }
  [[nodiscard]] std::vector<Genome> selected(const Operators& operators, const Random& run) const {
    std::vector<Genome> parents;
    for (const std::size_t place : surviving(operators, run)) parents.push_back(field[place]);
    return parents;
  }
};

// score(field, random) gives every fitness at once, since players may be judged against each other.
template <typename Genome, typename Score>
[[nodiscard]] Generation<Genome> scored(int number, std::vector<Genome> field, const Random& run, Score&& score) {
  std::vector<double> fitness = score(std::as_const(field), run.fork(number).fork("games"));
  return {number, std::move(field), std::move(fitness)};
}

// One turn of the loop. It depends on the parents, the number and the run's seed alone, so a run can go on from there.
template <Species S, typename Score, typename Spread = InTurn>
[[nodiscard]] Generation<typename S::Genome> next_generation(const S& species, const Population<S>& parents,
                                                             const Operators& operators, int number, const Random& run,
                                                             Score&& score, Spread spread = {}) {
  const Random brood = run.fork(number - 1).fork("offspring");
  return scored(number, with_offspring(species, parents, operators, brood, spread), run, score);
}

// Evolves from a first field until the last generation or the target fitness, and returns that generation.
// watch(generation) sees each generation, and ends the run by returning false.
template <Species S, typename Score, typename Watch>
Generation<typename S::Genome> evolve(const S& species, Population<S> field, const Operators& operators,
                                      int generations, const Random& run, Score score, Watch watch) {
  Generation<typename S::Genome> last = scored(1, std::move(field), run, score);
  while (watch(std::as_const(last)) && last.number < generations && !operators.reached_by(last.best_fitness()))
    last = next_generation(species, last.selected(operators, run), operators, last.number + 1, run, score);
  return last;
}

}  // namespace damier::evolution
