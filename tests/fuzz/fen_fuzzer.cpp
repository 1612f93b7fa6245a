#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/rules/legal_moves.hpp"
#include "tests/fuzz/fuzzer.hpp"

// The input is a FEN, and on a second line a move.
void damier::fuzz(std::string_view input) {
  const std::string_view fen = input.substr(0, input.find('\n'));
  Position position;
  if (!accepts([&] { position = parse_fen(fen); })) return;
  require((position.own & position.other).none() && (position.kings - position.occupied()).none(),
          "a square holds one piece");
  require(position.own.count() <= kMaxPiecesASide && position.other.count() <= kMaxPiecesASide,
          "a side has at most twelve pieces");
  require(parse_fen(to_fen(position)) == position, "a position survives a round trip");

  const MoveList moves = legal_moves(position);
  for (const Move move : moves) require(parse_move(position, to_text(move)) == move, "a move survives a round trip");
  Move typed{};
  if (accepts([&] { typed = parse_move(position, trim(input.substr(fen.size()))); }))
    require(moves.contains(typed), "a move that is accepted is legal");
}
