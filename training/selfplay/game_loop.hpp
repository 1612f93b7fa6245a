#pragma once

#include <functional>
#include <optional>

#include "engine/rules/game.hpp"
#include "engine/storage/bytes.hpp"

namespace damier {

// Chooses among the legal moves in the game's present position: two or more, unless the rules say otherwise.
using Chooser = std::function<Move(const Game&)>;

struct GameRules {
  // The paper's only draw rule: this many plies from the first position. Without it the usual rules apply.
  std::optional<int> most_plies;
  // For players with a clock, which a forced move also feeds.
  bool asks_forced_moves = false;
  // If there is one, it may end a game that the rules let go on.
  std::function<std::optional<Result>(const Game&)> adjudicate;
};

struct PlayedGame {
  Game game;
  Result result = Result::draw;

  void write(ByteWriter& writer) const;
  [[nodiscard]] static PlayedGame read(ByteReader& reader);
};

// The one loop that plays every game of the trainer. It goes on from the opening to the end.
[[nodiscard]] PlayedGame play_game(Game opening, const Chooser& black, const Chooser& white, const GameRules& rules);

}  // namespace damier
