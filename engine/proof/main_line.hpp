#pragma once

#include <vector>

#include "engine/proof/prover.hpp"
#include "engine/proof/solution.hpp"

// A proof has thousands of positions. These pick the lines of it that a person wants to see.
namespace damier {

[[nodiscard]] Game after(Game game, Move move);

// What the rules, the tables and the proofs so far say, for the side to move.
[[nodiscard]] Verdict verdict_of(Prover& prover, const Game& game);

struct MainLine {
  std::vector<SolutionPly> plies;
  std::vector<Game> open;  // After each other move of the prover's that is not known to keep the claim or to lose it.
};

// The claim must be proved.
[[nodiscard]] MainLine main_line(Prover& prover, const Game& game, Claim claim);

// Adds each defence that holds out three quarters as long as the line's own, and needs an answer of its own.
[[nodiscard]] std::vector<SolutionPly> with_variations(Prover& prover, Game game, Claim claim,
                                                       std::vector<SolutionPly> line);

}  // namespace damier
