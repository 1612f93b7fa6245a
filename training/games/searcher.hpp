#pragma once

#include "engine/search/full_search.hpp"
#include "training/games/game_loop.hpp"

namespace damier {

// One side of one game under the full search. It counts nodes, not time, so a game repeats exactly.
class Searcher {
 public:
  // Finishing the depth under way wastes no work, but spends more nodes the less a search prunes.
  enum class Stop : bool { at_once, after_the_depth };

  Searcher(const PackedNetwork& network, const EndgameTables& tables, std::uint64_t nodes,
           const SearchParameters& tuning = {}, Stop stop = Stop::after_the_depth);

  [[nodiscard]] SearchResult search(const Game& game);

 private:
  TranspositionTable table_;
  FullSearch search_;
  Limits limits_;
};

[[nodiscard]] std::optional<GameEnd> end_by_tables(const EndgameTables& tables, const Game& game);

// Ends a game that the built-in tables know, or in which only kings have moved for half of what the rules allow.
[[nodiscard]] GameRules adjudication_rules(const EndgameTables& tables);

}  // namespace damier
