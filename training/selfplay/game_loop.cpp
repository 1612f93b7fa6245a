#include "training/selfplay/game_loop.hpp"

#include <utility>

namespace damier {
namespace {

std::optional<Result> result_of(const Game& game, const GameRules& rules) {
  if (!rules.most_plies) {
    const auto ending = game.ending();
    return ending ? std::optional(ending->result) : std::nullopt;
  }
  if (!can_move(game.position())) return win_for(opponent(game.position().side));
  return std::cmp_less(game.moves().size(), *rules.most_plies) ? std::nullopt : std::optional(Result::draw);
}

}  // namespace

PlayedGame play_game(Game opening, const Chooser& black, const Chooser& white, const GameRules& rules) {
  Game game = std::move(opening);
  for (;;) {
    if (const auto result = result_of(game, rules)) return {std::move(game), *result};
    if (const auto result = rules.adjudicate ? rules.adjudicate(game) : std::nullopt) return {std::move(game), *result};
    const MoveList moves = legal_moves(game.position());
    const Chooser& mover = game.position().side == Colour::black ? black : white;
    game.play(moves.size() == 1 && !rules.asks_forced_moves ? moves[0] : mover(game));
  }
}

}  // namespace damier
