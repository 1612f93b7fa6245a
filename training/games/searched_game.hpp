#pragma once

#include <span>
#include <vector>

#include "training/games/game_loop.hpp"
#include "training/games/searcher.hpp"

namespace damier {

// What a player made of a position in which it had a choice.
struct ScoredPosition {
  Position position;
  int king_steps = 0;
  Score score = kDraw;
};

struct SearchedGame {
  PlayedGame played;
  std::vector<ScoredPosition> thoughts;
};

// A game is played out under the brisk rules. One that is cut short also ends when any table knows it, or the players
// agree on its result.
enum class GameLength : bool { cut_short, played_out };

[[nodiscard]] SearchedGame play_searched_game(Game opening, Searcher& black, Searcher& white,
                                              const EndgameTables& tables, GameLength length);

// A win if the last scores all give one side a clear lead, and a draw if they are all level on an emptied board.
[[nodiscard]] std::optional<Result> agreed_result(std::span<const ScoredPosition> thoughts);

}  // namespace damier
