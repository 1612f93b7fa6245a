#pragma once

#include <span>
#include <vector>

#include "engine/search/full_search.hpp"
#include "training/games/game_loop.hpp"

namespace damier {

// One side of one game under the full search. It counts nodes, not time, so a game repeats exactly.
class Searcher {
 public:
  // Finishing the depth under way wastes no work, but spends more nodes the less a search prunes.
  enum class Stop : bool { at_once, after_the_depth };

  Searcher(const PackedNetwork& network, const EndgameTables& tables, std::uint64_t nodes,
           const SearchParameters& parameters = {}, Stop stop = Stop::after_the_depth);

  [[nodiscard]] SearchResult search(const Game& game);

 private:
  TranspositionTable table_;
  FullSearch search_;
  Limits limits_;
};

[[nodiscard]] std::optional<GameEnd> end_by_tables(const EndgameTables& tables, const Game& game);

// Ends a game that the built-in tables know, or in which only kings have moved for half of what the rules allow.
[[nodiscard]] GameRules adjudication_rules(const EndgameTables& tables);

// What a player made of a position in which it had a choice.
struct ScoredPosition {
  Position position;
  int king_steps = 0;
  Score score = kDraw;
};

struct SearchedGame {
  PlayedGame played;
  std::vector<ScoredPosition> scores;
};

// A game is played out under adjudication_rules. One that is cut short also ends when any table knows it, or the
// players agree on its result.
enum class GameLength : bool { cut_short, played_out };

[[nodiscard]] SearchedGame play_searched_game(Game opening, Searcher& black, Searcher& white,
                                              const EndgameTables& tables, GameLength length);

// A win if the last scores all give one side a clear lead, and a draw if they are all level on an emptied board.
[[nodiscard]] std::optional<Result> agreed_result(std::span<const ScoredPosition> scores);

}  // namespace damier
