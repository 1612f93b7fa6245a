#include "training/studies/rook/chess_notation.hpp"

#include <array>

#include "engine/support/error.hpp"

namespace damier::studies::rook {
namespace {

constexpr std::string_view kPieceLetters = "KRk";

std::string square_name(Square square) {
  return fmt::format("{}{}", static_cast<char>('a' + square % 8), 8 - square / 8);
}

std::array<Square, 3> read_pieces(std::string_view placement) {
  const std::vector<std::string_view> ranks = split(placement, '/');
  if (ranks.size() != 8) throw Error("a chess board has 8 ranks, not {}", ranks.size());
  std::array<Square, 3> squares{kTaken, kTaken, kTaken};
  for (int row = 0; row < 8; ++row) {
    int column = 0;
    for (const char letter : ranks[row]) {
      if (column >= 8) throw Error("rank {} has more than 8 squares", 8 - row);
      if (letter >= '1' && letter <= '8') {
        column += letter - '0';
        continue;
      }
      const auto square = static_cast<Square>(8 * row + column++);
      const std::size_t piece = kPieceLetters.find(letter);
      if (piece == std::string_view::npos)
        throw Error("{} holds {}, but the pieces are K, R and k", square_name(square),
                    in_quotes(fmt::format("{}", letter)));
      if (squares[piece] != kTaken) throw Error("{} holds a second {}", square_name(square), letter);
      squares[piece] = square;
    }
    if (column != 8) throw Error("rank {} has {} squares, not 8", 8 - row, column);
  }
  for (std::size_t piece = 0; piece < squares.size(); ++piece)
    if (squares[piece] == kTaken) throw Error("there is no {}: the pieces are K, R and k", kPieceLetters[piece]);
  return squares;
}

}  // namespace

Position read_fen(std::string_view text) {
  const std::vector<std::string_view> fields = split_words(text);
  if (fields.size() < 2 || (fields[1] != "w" && fields[1] != "b"))
    throw Error("expected the ranks and then w or b to move, as in 'k7/8/1K6/8/8/8/8/2R5 w', not {}", in_quotes(text));
  const auto [white_king, rook, black_king] = read_pieces(fields[0]);
  if (touch(white_king, black_king))
    throw Error("the kings on {} and {} touch", square_name(white_king), square_name(black_king));
  const Position position{white_king, rook, black_king, fields[1] == "w"};
  if (!is_legal(position)) throw Error("White is to move, but the king on {} is in check", square_name(black_king));
  return position;
}

std::string fen_of(const Position& position) {
  std::string fen;
  for (Square square = 0; square < 64; ++square) {
    if (square > 0 && square % 8 == 0) fen += '/';
    const std::size_t piece = square == position.white_king ? 0 : square == position.rook ? 1 : 2;
    if (piece < 2 || square == position.black_king)
      fen += kPieceLetters[piece];
    else if (!fen.empty() && fen.back() >= '1' && fen.back() <= '7')
      ++fen.back();
    else
      fen += '1';
  }
  return fen + (position.white_to_move ? " w" : " b");
}

std::string move_text(const Position& before, const Position& after) {
  if (!before.white_to_move)
    return fmt::format("{}{}", after.rook == kTaken ? "Kx" : "K", square_name(after.black_king));
  const std::string_view check = is_mate(after) ? "#" : black_in_check(after) ? "+" : "";
  if (after.rook != before.rook) return fmt::format("R{}{}", square_name(after.rook), check);
  return fmt::format("K{}{}", square_name(after.white_king), check);
}

}  // namespace damier::studies::rook
