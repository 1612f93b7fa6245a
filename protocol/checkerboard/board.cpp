#include "protocol/checkerboard/board.hpp"

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/error.hpp"

namespace damier::checkerboard {
namespace {

int piece_on(const Position& position, Square square) {
  if (position.vacant().has(square)) return 0;
  const Colour colour = position.own.has(square) ? position.side : opponent(position.side);
  return colour_code(colour) + (position.kings.has(square) ? kKing : kMan);
}

Square square_between(Square from, Square to) {
  return square_at((row(from) + row(to)) / 2 * 4 + (column(from) + column(to)) / 4);
}

}  // namespace

Position read_board(const Board& board, int colour) {
  if (colour != kBlack && colour != kWhite) throw Error("the colour to move is 1 or 2, not {}", colour);
  Squares black, white, kings;
  for (const Square square : kAllSquares) {
    const Cell cell = cell_of(square);
    const int piece = board[cell.x][cell.y];
    if (piece == kBlack + kMan || piece == kBlack + kKing)
      black |= Squares(square);
    else if (piece == kWhite + kMan || piece == kWhite + kKing)
      white |= Squares(square);
    else if (piece != 0)
      throw Error("square {} holds {}, which is no piece's code", number(square), piece);
    if (piece > kKing) kings |= Squares(square);
  }
  const Position position = Position::of(black, white, kings, colour == kBlack ? Colour::black : Colour::white);
  return parse_fen(to_fen(position));  // The FEN reader knows which positions are possible.
}

void write_board(Board& board, const Position& position) {
  for (const Square square : kAllSquares) {
    const Cell cell = cell_of(square);
    board[cell.x][cell.y] = piece_on(position, square);
  }
}

MoveRecord record_of(const Position& position, Move move) {
  MoveRecord record{.jumps = move.captured().count(),
                    .new_piece = piece_on(position.after(move), move.to()),
                    .old_piece = piece_on(position, move.from()),
                    .from = cell_of(move.from()),
                    .to = cell_of(move.to())};
  const auto path = move.path();
  for (std::size_t place = 0; place < path.size(); ++place) record.path[place] = cell_of(path[place]);
  for (int hop = 0; hop < record.jumps; ++hop) {
    const Square over = square_between(path[hop], path[hop + 1]);
    record.captured[hop] = cell_of(over);
    record.captured_pieces[hop] = piece_on(position, over);
  }
  return record;
}

std::optional<Move> move_leading_to(const Position& position, const Board& board) {
  for (const Move move : legal_moves(position)) {
    Board expected = board;
    write_board(expected, position.after(move));
    if (expected == board) return move;
  }
  return std::nullopt;
}

std::string history_text(const Game& game) {
  const std::size_t first = game.moves().size() - game.king_steps();
  std::string text = to_fen(game.positions()[first]);
  for (const Move move : game.moves().subspan(first)) text += fmt::format(" {}", to_text(move));
  return text;
}

Game read_history(std::string_view text) {
  const auto words = split_words(text);
  if (words.empty()) throw Error("a game's history starts with a FEN");
  Game game(parse_fen(words.front()));
  for (const std::string_view word : std::span(words).subspan(1)) game.play(parse_move(game.position(), word));
  return game;
}

}  // namespace damier::checkerboard
