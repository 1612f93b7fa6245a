#pragma once

#include "training/evolution/operators/operators.hpp"
#include "training/studies/rps/players.hpp"

namespace damier::studies::rps {

// The paper leaves the numbers open. The best fifth stays, and the rest are its children.
struct Experiment {
  Layout layout;
  Decision decision = Decision::best;
  int generations = 60;
  int rounds = 300;  // In each generation.
  evolution::Operators operators{
      .parents = 10, .offspring = 40, .crossover = evolution::Crossover::one_point, .mutation_rate = 0.03};
};

struct RunResult {
  Genes champion;
  std::vector<MatchScore> matches;  // Those really played, one a generation.
};

// Evolves strategies against an opponent, who starts each generation afresh. It ends early if a person stops.
[[nodiscard]] RunResult learn(const Experiment& experiment, const PlayerMaker& opponent, const Random& random);

// Two populations that evolve against each other, the second with another layout. The scores are the first's.
[[nodiscard]] RunResult duel(const Experiment& experiment, const Layout& rival, const Random& random);

}  // namespace damier::studies::rps
