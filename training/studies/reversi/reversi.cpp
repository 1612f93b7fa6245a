#include "training/studies/reversi/reversi.hpp"

#include "engine/support/error.hpp"

namespace damier::studies::reversi {
namespace {

// Exchanges each square of `lower` with the one `distance` bits above it.
Squares exchanged(Squares squares, Squares lower, int distance) {
  const Squares differing = (squares ^ squares >> distance) & lower;
  return squares ^ differing ^ differing << distance;
}

Squares transposed(Squares squares) {
  return exchanged(exchanged(exchanged(squares, 0x00000000f0f0f0f0, 28), 0x0000cccc0000cccc, 14), 0x00aa00aa00aa00aa,
                   7);
}

Squares placings(const Board& board, const Position& position) {
  Squares beyond_a_run = 0;
#pragma GCC unroll 8
  for (int direction = 0; direction < kDirections; ++direction) {
    Squares run = shifted(position.mover, direction) & position.other;
    for (int length = 1; length < 6; ++length) run |= shifted(run, direction) & position.other;
    beyond_a_run |= shifted(run, direction);
  }
  return beyond_a_run & board.squares & ~position.discs();
}

}  // namespace

std::array<Squares, 8> images(Squares squares) {
  std::array<Squares, 8> all{squares};
  for (int image = 1; image < 8; ++image)
    all[image] = image % 2 == 1 ? __builtin_bswap64(all[image - 1]) : transposed(all[image - 1]);
  return all;
}

Position Position::after(Square move) const {
  if (move == kPass) return passed();
  Squares turned = 0;
#pragma GCC unroll 8
  for (int direction = 0; direction < kDirections; ++direction) {
    Squares run = 0, next = shifted(only(move), direction);
    for (; (next & other) != 0; next = shifted(next, direction)) run |= next;
    if ((next & mover) != 0) turned |= run;
  }
  return {other ^ turned, mover | turned | only(move), opponent(side)};
}

Moves legal_moves(const Board& board, const Position& position) {
  Moves moves;
  for (Squares left = placings(board, position); left != 0; left &= left - 1) moves.push_back(std::countr_zero(left));
  if (moves.empty() && placings(board, position.passed()) != 0) moves.push_back(kPass);
  return moves;
}

Position after_first_move(const Board& board) { return kStart.after(legal_moves(board, kStart).front()); }

std::string name_of(const Board& board, Square move) {
  if (move == kPass) return "pass";
  return fmt::format("{}{}", static_cast<char>('a' + move % 8 - board.margin()), move / 8 - board.margin() + 1);
}

std::vector<std::string> diagram_of(const Board& board, const Position& position) {
  std::vector<std::string> rows(board.width, std::string(board.width, '#'));
  for (int row = 0; row < board.width; ++row) {
    for (int column = 0; column < board.width; ++column) {
      const Squares square = only(board.square_at(row, column));
      if ((square & board.squares) != 0) rows[row][column] = '.';
      if ((square & position.discs_of(Side::first)) != 0) rows[row][column] = 'O';
      if ((square & position.discs_of(Side::second)) != 0) rows[row][column] = 'X';
    }
  }
  return rows;
}

Position read_position(const Board& board, std::string_view text) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> words = split_words(lower);
  if (words.size() != 2 || (words[1] != "o" && words[1] != "x"))
    throw Error("expected the rows and then O or X to move, as in '.O../.OO./.OX./.... X', not {}", in_quotes(text));
  const std::vector<std::string_view> rows = split(words[0], '/');
  if (std::ssize(rows) != board.width) throw Error("the board has {} rows, not {}", board.width, rows.size());

  Position position{0, 0, Side::first};
  for (int row = 0; row < board.width; ++row) {
    if (std::ssize(rows[row]) != board.width)
      throw Error("row {} has {} squares, not {}", row + 1, rows[row].size(), board.width);
    for (int column = 0; column < board.width; ++column) {
      const Square square = board.square_at(row, column);
      const char letter = rows[row][column];
      const bool on_board = (only(square) & board.squares) != 0, has_disc = letter == 'o' || letter == 'x';
      const std::string name = name_of(board, square);
      if (!has_disc && letter != '.' && (letter != '#' || on_board))
        throw Error("{} must be O, X or '.', not {}", name, in_quotes(fmt::format("{}", letter)));
      if (has_disc && !on_board) throw Error("{} is not on this board", name);
      if (!has_disc && (only(square) & kStart.discs()) != 0)
        throw Error("{} is in the centre, and is never empty", name);
      if (has_disc) (letter == 'o' ? position.mover : position.other) |= only(square);
    }
  }
  return words[1] == "o" ? position : position.passed();
}

}  // namespace damier::studies::reversi
