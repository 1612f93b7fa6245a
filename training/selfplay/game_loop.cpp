#include "training/selfplay/game_loop.hpp"

#include <utility>

#include "training/crew/plain_values.hpp"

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

void PlayedGame::write(ByteWriter& writer) const {
  for (const Squares squares : {game.start().own, game.start().other, game.start().kings}) writer.write(squares.bits());
  writer.write(index(game.start().side));
  write_plain(writer, game.moves());
  writer.write(static_cast<int>(result));
}

PlayedGame PlayedGame::read(ByteReader& reader) {
  const auto squares = [&] { return Squares(reader.read<std::uint32_t>()); };
  Game game(Position{squares(), squares(), squares(), static_cast<Colour>(reader.read<int>())});
  for (const Move move : read_plain<Move>(reader)) game.play(move);
  return {std::move(game), static_cast<Result>(reader.read<int>())};
}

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
