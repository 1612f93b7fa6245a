#include "training/studies/rps/players.hpp"

#include "training/evolution/operators/evolve.hpp"

namespace damier::studies::rps {
namespace {

struct StrategySpecies {
  using Genome = Genes;

  static Genes crossed(const Genes& parent, const Genes& mate, const evolution::Operators& operators, Random& random) {
    return evolution::crossed(parent, mate, operators.crossover, random);
  }
  static void mutate(Genes& child, const evolution::Operators& operators, Random& random) {
    for (Hand& gene : child)
      if (evolution::happens(operators.mutation_rate, random)) gene = hand_of(digit_of(gene) + 1 + random.below(2));
  }
};

std::vector<Genes> random_field(const Layout& layout, const evolution::Operators& operators, Random random) {
  std::vector field(operators.field_size(), Genes(layout.genes()));
  for (Genes& genes : field)
    for (Hand& gene : genes) gene = any_hand(random);
  return field;
}

// `meet` plays a generation's match. The field starts with the fittest parent, so that is who plays as the best.
RunResult evolve_strategies(const Experiment& experiment, const Random& random,
                            const std::function<MatchScore(Ensemble&, const Random&)>& meet) {
  std::vector<MatchScore> matches;
  const auto score = [&](const std::vector<Genes>& field, const Random& games) {
    Ensemble ensemble(experiment.layout, field, experiment.decision);
    matches.push_back(meet(ensemble, games));
    return ensemble.gains();
  };
  const auto goes_on = [&](const auto& /*generation*/) { return matches.back().rounds() == experiment.rounds; };
  const auto last =
      evolution::evolve(StrategySpecies(), random_field(experiment.layout, experiment.operators, random.fork("start")),
                        experiment.operators, experiment.generations, random, score, goes_on);
  return {last.champion(), std::move(matches)};
}

}  // namespace

RunResult learn(const Experiment& experiment, const PlayerMaker& opponent, const Random& random) {
  return evolve_strategies(experiment, random, [&](Ensemble& ensemble, const Random& games) {
    return play_match(ensemble, *opponent(), experiment.rounds, games);
  });
}

RunResult duel(const Experiment& experiment, const Layout& rival, const Random& random) {
  const evolution::Operators& operators = experiment.operators;
  std::vector<Genes> rivals = random_field(rival, operators, random.fork("rivals"));
  return evolve_strategies(experiment, random, [&](Ensemble& ensemble, const Random& games) {
    Ensemble rival_ensemble(rival, rivals, experiment.decision);
    const MatchScore score = play_match(ensemble, rival_ensemble, experiment.rounds, games);
    const evolution::Generation<Genes> generation{0, std::move(rivals), rival_ensemble.gains()};
    rivals = evolution::with_offspring(StrategySpecies(), generation.selected(operators, games.fork("selection")),
                                       operators, games.fork("offspring"));
    return score;
  });
}

}  // namespace damier::studies::rps
