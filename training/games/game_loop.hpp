#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "engine/rules/game.hpp"
#include "engine/storage/bytes.hpp"

namespace damier {

// Chooses among the legal moves in the game's present position: two or more, unless the rules say otherwise.
using MoveChooser = std::function<Move(const Game&)>;

// Why a game ended. The first three are the rules' own causes, in their order.
enum class Termination : std::uint8_t {
  no_move,
  repetition,
  no_progress,
  move_limit,
  adjudication,
  tables,
  scores,
  shuffling,
  material
};

// As the Termination tag of a game gives it.
[[nodiscard]] std::string_view to_text(Termination termination);

struct GameEnd {
  Result result;
  Termination termination;

  GameEnd(Result its_result, Termination why = Termination::adjudication) : result(its_result), termination(why) {}
};

struct GameRules {
  // The paper's only draw rule: this many plies from the first position. Without it the usual rules apply.
  std::optional<int> max_plies;
  // For players with a clock, which a forced move also feeds.
  bool asks_forced_moves = false;
  // If there is one, it may end a game that the rules let go on.
  std::function<std::optional<GameEnd>(const Game&)> adjudicate;
};

struct PlayedGame {
  Game game;
  Result result = Result::draw;
  Termination termination = Termination::adjudication;

  void write(ByteWriter& writer) const;
  [[nodiscard]] static PlayedGame read(ByteReader& reader);
};

// The one loop that plays every game of the trainer. It goes on from the opening to the end.
[[nodiscard]] PlayedGame play_game(Game opening, const MoveChooser& black, const MoveChooser& white,
                                   const GameRules& rules);

}  // namespace damier
