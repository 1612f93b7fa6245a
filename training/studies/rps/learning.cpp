#include "training/studies/rps/learning.hpp"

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

// `meet` plays a generation's match. The field starts with the fittest parent, so that is who speaks as the best.
Learned school(const Schooling& schooling, const Random& random,
               const std::function<MatchScore(Team&, const Random&)>& meet) {
  std::vector<MatchScore> matches;
  const auto score = [&](const std::vector<Genes>& field, const Random& games) {
    Team team(schooling.layout, field, schooling.speaker);
    matches.push_back(meet(team, games));
    return team.gains();
  };
  const auto goes_on = [&](const auto& /*generation*/) { return matches.back().rounds() == schooling.rounds; };
  const auto last =
      evolution::evolve(StrategySpecies(), random_field(schooling.layout, schooling.operators, random.fork("start")),
                        schooling.operators, schooling.generations, random, score, goes_on);
  return {last.champion(), std::move(matches)};
}

}  // namespace

Learned learn(const Schooling& schooling, const PlayerMaker& opponent, const Random& random) {
  return school(schooling, random, [&](Team& team, const Random& games) {
    return play_match(team, *opponent(), schooling.rounds, games);
  });
}

Learned duel(const Schooling& schooling, const Layout& rival, const Random& random) {
  const evolution::Operators& operators = schooling.operators;
  std::vector<Genes> rivals = random_field(rival, operators, random.fork("rivals"));
  return school(schooling, random, [&](Team& team, const Random& games) {
    Team rival_team(rival, rivals, schooling.speaker);
    const MatchScore score = play_match(team, rival_team, schooling.rounds, games);
    const evolution::Generation<Genes> generation{0, std::move(rivals), rival_team.gains()};
    rivals = evolution::with_offspring(StrategySpecies(), generation.selected(operators, games.fork("selection")),
                                       operators, games.fork("offspring"));
    return score;
  });
}

}  // namespace damier::studies::rps
