#include "training/evolution/operators/operators.hpp"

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
  fields.option(
      "target-fitness", "X", "stop once the best of a generation has this fitness",
      [&operators](const std::string& text) {
        operators.target_fitness = parse_real("--target-fitness", text, -1e9, 1e9);
      },
      operators.target_fitness ? fmt::format("{}", *operators.target_fitness) : "");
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

}  // namespace damier::evolution
