#include "training/evolution/operators/operators.hpp"

#include <cmath>
#include <numeric>

namespace damier::evolution {

void add_operator_flags(Fields& fields, Operators& operators) {
  fields.integer("parents", operators.parents, 1, kMaxIndividuals, "how many survive each generation (mu)");
  fields.integer("offspring", operators.offspring, 1, kMaxIndividuals, "how many children they have in all (lambda)");
  fields.choice("survival", operators.survival, {"plus", "comma"},
                "(mu + lambda): parents compete with their children; (mu, lambda): only the elite do");
  fields.choice("selection", operators.selection, {"truncation", "roulette", "rank", "tournament"},
                "how the survivors are chosen");
  fields.real("win-probability", operators.win_probability, 0, 1,
              "the chance of the fitter of two in a tournament selection");
  fields.integer("elite", operators.elite, 0, kMaxIndividuals, "how many of the best always survive");
  fields.choice("crossover", operators.crossover, {"none", "one-point", "two-point", "uniform"},
                "how a child mixes the genes of two parents");
  fields.real("crossover-rate", operators.crossover_rate, 0, 1, "the chance that a child has two parents");
  fields.real("mutation-rate", operators.mutation_rate, 0, 1, "the chance that a gene mutates");
  fields.real("target-fitness", operators.target_fitness, -1e9, 1e9,
              "stop once the best of a generation has this fitness");
}

void add_step_flags(Fields& fields, Operators& operators) {
  fields.choice("step-recombination", operators.step_recombination, {"linked", "discrete", "intermediate"},
                "a child's step size comes with its gene, from either parent, or is their mean");
  fields.choice("self-adaptation", operators.self_adaptation, {"none", "one-rate", "two-rates"},
                "step sizes stay, mutate one by one, or also all together");
  fields.real("tau", operators.tau, 0, 10, "how fast a step size changes; 0 for 1/sqrt(2 sqrt genes)");
}

void check(const Operators& operators) {
  if (operators.elite > operators.parents)
    throw UsageError("--elite {} is more than --parents {}", operators.elite, operators.parents);
  if (operators.field_size() < operators.parents) {
    throw UsageError("--survival comma leaves {} to choose {} parents from: raise --offspring or --elite",
                     operators.field_size(), operators.parents);
  }
}

// Within this file an individual is known by its place in the ranking, the fittest at 0.
namespace {

// Where each place's slice of the wheel ends. By rank the slices are N down to 1. By roulette they are the fitnesses,
// raised so that none is negative.
std::vector<double> wheel_for(Selection selection, std::span<const double> fitness,
                              std::span<const std::size_t> order) {
  const double floor = std::min(0.0, fitness[order.back()]);
  std::vector<double> ends;
  double total = 0;
  for (std::size_t place = 0; place < order.size(); ++place) {
    total += selection == Selection::rank ? static_cast<double>(order.size() - place) : fitness[order[place]] - floor;
    ends.push_back(total);
  }
  return ends;
}

std::size_t spin(const std::vector<double>& wheel, Random& random) {
  if (wheel.back() == 0) return random.below(wheel.size());
  return std::upper_bound(wheel.begin(), wheel.end() - 1, random.uniform() * wheel.back()) - wheel.begin();
}

std::size_t duel(std::size_t places, double win_probability, Random& random) {
  if (places == 1) return 0;
  const std::size_t one = random.below(places);
  const std::size_t other = (one + 1 + random.below(places - 1)) % places;
  return random.chance(win_probability) ? std::min(one, other) : std::max(one, other);
}

}  // namespace

std::vector<std::size_t> ranking(std::span<const double> fitness) {
  std::vector<std::size_t> order(fitness.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return fitness[a] > fitness[b]; });
  return order;
}

std::vector<std::size_t> survivors(std::span<const double> fitness, const Operators& operators, Random random) {
  const std::vector<std::size_t> order = ranking(fitness);
  const std::vector<double> wheel = wheel_for(operators.selection, fitness, order);
  const int assured = operators.selection == Selection::truncation ? operators.parents : operators.elite;

  std::vector<std::size_t> chosen(std::min<std::size_t>(assured, order.size()));
  std::iota(chosen.begin(), chosen.end(), 0);
  while (std::ssize(chosen) < operators.parents) {
    chosen.push_back(operators.selection == Selection::tournament
                         ? duel(order.size(), operators.win_probability, random)
                         : spin(wheel, random));
  }
  std::sort(chosen.begin(), chosen.end());
  for (std::size_t& place : chosen) place = order[place];
  return chosen;
}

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
