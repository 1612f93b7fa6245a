#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/endgames/table_play.hpp"
#include "engine/search/limits.hpp"
#include "engine/search/time_manager.hpp"
#include "engine/search/tree_search.hpp"

namespace damier {

// Whether a mate in a few moves is shown to be the quickest before it is reported. Self-play has no use for that.
enum class ShortMates : std::uint8_t { as_found, proved };

// The search for real play: iterative deepening on one thread, while any others search the same root and help
// through the transposition table (Lazy SMP).
class FullSearch {
 public:
  FullSearch(const PackedNetwork& network, TranspositionTable& table, int threads,
             const EndgameTables* endgames = nullptr, const SearchParameters& parameters = {},
             ShortMates short_mates = ShortMates::as_found);

  // The candidates are legal moves, and at least one. `lines` of them are searched for an exact score.
  // The first depth is finished whatever the limits. Each report has all the lines, of one depth and best first, and
  // the last has the move that is played.
  [[nodiscard]] SearchResult run(const Game& game, const MoveList& candidates, const Limits& limits, int lines,
                                 TimeManager& time, const Observer& observer);

 private:
  [[nodiscard]] SearchResult iterative_deepening(const Game& game, const MoveList& candidates, const Limits& limits,
                                                 int lines, TimeManager& time, const Observer& observer,
                                                 const EndgameTables* endgames);
  [[nodiscard]] std::uint64_t total(std::uint64_t (TreeSearch::*count)() const) const;

  const PackedNetwork& network_;
  TranspositionTable& table_;
  const EndgameTables* endgames_;  // Null for none.
  ShortMates short_mates_;
  std::uint64_t shot_share_;
  std::vector<std::unique_ptr<TreeSearch>> trees_;  // One for each thread; the first decides.
  std::optional<Colour> progress_of_;               // The winner of the last search by tables without distances.
};

// Plays a position that is in the tables, and is empty for any other. The tables' distance chooses the move, so
// winning needs no evaluation at all. The search only picks among equals, or takes over where it sees to the end of
// the game.
[[nodiscard]] std::optional<SearchResult> search_with_tables(const EndgameTables& tables, const Game& game,
                                                             const MoveList& candidates, Limits limits, int lines,
                                                             TimeManager& time, const Observer& observer,
                                                             const SearchAmong& search);

}  // namespace damier
