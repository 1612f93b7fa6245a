#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "training/arena/engines/player.hpp"

namespace damier::arena {

// A way to end a game before the rules do. It is asked before each move, from several threads at once.
struct Adjudicator {
  // The answers are those to the game's last moves; the opening has none.
  using Judge = std::function<std::optional<Result>(const Game& game, std::span<const Answer> answers)>;

  std::string reason;  // With its settings: it is written in the game's record, and a resumed match must have the same.
  Judge judge;
};

[[nodiscard]] Adjudicator draw_by_length(int plies);

// These two go by the scores that the engines report, both of them, for so many plies in a row.
[[nodiscard]] Adjudicator draw_by_scores(int from_ply, int plies, Score most);
[[nodiscard]] Adjudicator win_by_scores(int plies, Score least);

}  // namespace damier::arena
