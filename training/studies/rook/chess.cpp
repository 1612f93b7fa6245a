#include "training/studies/rook/chess.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/support/error.hpp"

namespace damier::studies::rook {
namespace {

template <typename Visit>
void for_each_neighbour(Square square, Visit visit) {
  for (int row = std::max(square / 8 - 1, 0); row <= std::min(square / 8 + 1, 7); ++row)
    for (int column = std::max(square % 8 - 1, 0); column <= std::min(square % 8 + 1, 7); ++column)
      if (8 * row + column != square) visit(static_cast<Square>(8 * row + column));
}

// Whether a rook's line from one square to another does not pass over the obstacle.
bool in_sight(Square from, Square to, Square obstacle) {
  const bool same_row = from / 8 == to / 8;
  if (from == to || (!same_row && from % 8 != to % 8)) return false;
  const bool on_the_line = same_row || obstacle % 8 == from % 8;
  return !on_the_line || obstacle <= std::min(from, to) || obstacle >= std::max(from, to);
}

void add_rook_moves(const Position& from, int first, int step, Moves& moves) {
  const auto is_free = [&](int square) { return square != from.white_king && square != from.black_king; };
  int square = static_cast<std::uint8_t>(from.rook);
  while (square != first && is_free(square - step)) square -= step;
  for (; square < first + 8 * step && is_free(square); square += step)
    if (square != from.rook) moves.push_back({from.white_king, static_cast<Square>(square), from.black_king, false});
}

Moves white_moves(const Position& from) {
  Moves moves;
  add_rook_moves(from, from.rook % 8, 8, moves);
  add_rook_moves(from, from.rook / 8 * 8, 1, moves);
  for_each_neighbour(from.white_king, [&](Square to) {
    if (to != from.rook && !touch(to, from.black_king)) moves.push_back({to, from.rook, from.black_king, false});
  });
  return moves;
}

Moves black_moves(const Position& from) {
  Moves moves;
  for_each_neighbour(from.black_king, [&](Square to) {
    const Position next{from.white_king, to == from.rook ? kTaken : from.rook, to, true};
    if (!touch(to, from.white_king) && !black_in_check(next)) moves.push_back(next);
  });
  return moves;
}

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

bool touch(Square one, Square other) {
  return std::abs(one / 8 - other / 8) <= 1 && std::abs(one % 8 - other % 8) <= 1;
}

bool black_in_check(const Position& position) {
  return position.rook != kTaken && in_sight(position.rook, position.black_king, position.white_king);
}

bool is_legal(const Position& position) {
  return position.rook != position.white_king && position.rook != position.black_king &&
         !touch(position.white_king, position.black_king) && !(position.white_to_move && black_in_check(position));
}

std::vector<Position> legal_positions(bool white_to_move) {
  std::vector<Position> positions;
  for (Square white_king = 0; white_king < 64; ++white_king)
    for (Square rook = 0; rook < 64; ++rook)
      for (Square black_king = 0; black_king < 64; ++black_king)
        if (const Position position{white_king, rook, black_king, white_to_move}; is_legal(position))
          positions.push_back(position);
  return positions;
}

Moves legal_moves(const Position& position) {
  if (position.rook == kTaken) return {};
  return position.white_to_move ? white_moves(position) : black_moves(position);
}

// Without a capture every move can be played backwards.
Moves earlier_positions(const Position& position) {
  Moves earlier;
  const auto add = [&](const Position& before) {
    if (is_legal(before)) earlier.push_back(before);
  };
  if (position.white_to_move)
    for_each_neighbour(position.black_king, [&](Square from) {
      add({position.white_king, position.rook, from, false});
    });
  else
    for (const Position& moved : white_moves(position)) add(moved.with_other_to_move());
  return earlier;
}

bool is_mate(const Position& position) { return black_in_check(position) && legal_moves(position).empty(); }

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
