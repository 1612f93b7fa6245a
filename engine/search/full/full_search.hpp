#pragma once

#include <memory>
#include <vector>

#include "engine/search/full/tree_search.hpp"
#include "engine/search/request.hpp"
#include "engine/search/time_budget.hpp"

namespace damier {

// The search for real play: iterative deepening on one thread, while any others search the same root and help
// through the transposition table (Lazy SMP).
class FullSearch {
 public:
  FullSearch(const PackedNetwork& network, TranspositionTable& table, int threads,
             const EndgameTables* endgames = nullptr, const Tuning& tuning = {});

  // The candidates are legal moves, and at least one. `lines` of them are searched for an exact score.
  [[nodiscard]] Verdict run(const Game& game, const MoveList& candidates, const Limits& limits, int lines,
                            Timekeeper& time, const Observer& observer);

 private:
  [[nodiscard]] Verdict deepen(const Game& game, const MoveList& candidates, const Limits& limits, int lines,
                               Timekeeper& time, const Observer& observer, const EndgameTables* endgames);
  [[nodiscard]] std::uint64_t nodes() const;
  [[nodiscard]] std::uint64_t table_hits() const;

  TranspositionTable& table_;
  const EndgameTables* endgames_;                   // Null for none.
  std::vector<std::unique_ptr<TreeSearch>> trees_;  // One for each thread; the first decides.
};

}  // namespace damier
