#include "training/studies/reversi/diagram.hpp"

#include "engine/support/error.hpp"

namespace damier::studies::reversi {
namespace {

Square square_at(const Board& board, int row, int column) {
  return 8 * (row + board.margin()) + column + board.margin();
}

}  // namespace

std::string name_of(const Board& board, Square move) {
  if (move == kPass) return "pass";
  return fmt::format("{}{}", static_cast<char>('a' + move % 8 - board.margin()), move / 8 - board.margin() + 1);
}

std::vector<std::string> diagram_of(const Board& board, const Position& position) {
  std::vector<std::string> rows(board.width, std::string(board.width, '#'));
  for (int row = 0; row < board.width; ++row) {
    for (int column = 0; column < board.width; ++column) {
      const Squares square = only(square_at(board, row, column));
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
      const Square square = square_at(board, row, column);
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
