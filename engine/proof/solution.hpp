#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/proof/claim.hpp"
#include "engine/rules/score.hpp"

namespace damier {

struct SolvedMove {
  Move move;
  Verdict verdict;  // For the side that makes it.
};

struct SolutionPly {
  Move move;
  bool is_only_move = false;  // The prover has others, and each is proved to be worse.
  // The other serious defences, each played in place of this move, with its answer.
  std::vector<std::vector<Move>> variations;
};

// All that was proved about a position, for its side to move.
struct Solution {
  Verdict verdict;
  std::vector<SolvedMove> moves;  // Every legal one. The line's comes first.
  // For the verdict's best claim: the best play of both sides, to the game's end, the tables,
  // or a position that it has been through. Empty if nothing is proved.
  std::vector<SolutionPly> line;
  // The usual search's opinion, which proves nothing.
  std::optional<Move> best;
  Score score = kDraw;
  std::uint64_t nodes = 0;

  // The first moves that are proved to give all that the position is, and those that may.
  [[nodiscard]] std::vector<Move> keeping_moves() const;
  [[nodiscard]] std::vector<Move> open_moves() const;
};

}  // namespace damier
