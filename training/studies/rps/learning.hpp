#pragma once

#include "training/evolution/operators/operators.hpp"
#include "training/studies/rps/players.hpp"

namespace damier::studies::rps {

// The paper leaves the numbers open. The best fifth stays, and the rest are its children.
struct Schooling {
  Layout layout;
  Speaker speaker = Speaker::best;
  int generations = 60;
  int rounds = 300;  // In each generation.
  evolution::Operators operators{
      .parents = 10, .offspring = 40, .crossover = evolution::Crossover::one_point, .mutation_rate = 0.03};
};

struct Learned {
  Genes champion;
  std::vector<MatchScore> matches;  // Those really played, one a generation.
};

// Evolves strategies against an opponent, who starts each generation afresh. It ends early if a person stops.
[[nodiscard]] Learned learn(const Schooling& schooling, const PlayerMaker& opponent, const Random& random);

// Two populations that evolve against each other, the second with another layout. The scores are the first's.
[[nodiscard]] Learned duel(const Schooling& schooling, const Layout& rival, const Random& random);

}  // namespace damier::studies::rps
