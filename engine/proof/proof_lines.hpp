#pragma once

#include <map>
#include <vector>

#include "engine/endgames/table_play.hpp"
#include "engine/proof/prover.hpp"
#include "engine/proof/solution.hpp"

namespace damier {

// What the rules, the tables and the proofs so far say, for the side to move.
[[nodiscard]] Verdict verdict_of(Prover& prover, const Game& game);

// A proof has thousands of positions. This picks the lines of it that a person wants to see.
class ProofLines {
 public:
  struct MainLine {
    std::vector<SolutionPly> plies;
    std::vector<Game> open;  // After each other move of the prover's that is not known to keep the claim or to lose it.
  };

  // The claim must be proved. Once `must_stop` says so, lines come from the proof alone, which takes little time.
  ProofLines(Prover& prover, const Game& start, Claim claim, std::function<bool()> must_stop)
      : prover_(prover), start_(start), claim_(claim), must_stop_(std::move(must_stop)) {}

  [[nodiscard]] MainLine main_line();
  // Adds each defence that holds out three quarters as long as the longest, and needs an answer of its own.
  [[nodiscard]] std::vector<SolutionPly> with_variations(std::vector<SolutionPly> line);

 private:
  struct Option {
    Move move;
    bool keeps_claim, is_open;
    int length;  // How long the game goes on, or how hard it is made. The prover wants the least.
  };

  [[nodiscard]] std::vector<Option> options_in(const Game& game);
  [[nodiscard]] int length_in_tables(const Game& game, const RankedMove& ranked) const;
  [[nodiscard]] std::optional<Move> advice_in(const Game& game);
  [[nodiscard]] bool drop_circular_advice(const Game& game);
  [[nodiscard]] std::optional<Move> choose(const Game& game);
  [[nodiscard]] bool ends_line(const Game& game) const;
  [[nodiscard]] std::vector<Move> variation(Game game, Move defence);

  Prover& prover_;
  const Game& start_;
  Claim claim_;
  std::function<bool()> must_stop_;
  std::map<std::uint64_t, std::optional<Move>> advice_;  // By the position's hash.
};

}  // namespace damier
