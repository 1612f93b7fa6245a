#pragma once

#include <array>
#include <bit>
#include <boost/container/static_vector.hpp>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/plain/plain_search.hpp"

// The rules of Reversi. Every board sits in the middle of an 8x8 frame, whose symmetries are therefore its own.
namespace damier::studies::reversi {

using Squares = std::uint64_t;  // A bit for each square of the frame, row by row from the top left.
using Square = int;
inline constexpr Square kPass = -1;
inline constexpr int kDirections = 8;

[[nodiscard]] constexpr Squares only(Square square) { return Squares{1} << square; }

// Each square's neighbour in one of the eight directions.
[[nodiscard]] constexpr Squares shifted(Squares squares, int direction) {
  constexpr std::array kSteps{1, 9, 8, 7};
  constexpr Squares kOffLeft = 0xfefefefefefefefe, kOffRight = 0x7f7f7f7f7f7f7f7f;
  constexpr std::array kMayLand{kOffLeft, kOffLeft, ~Squares{0}, kOffRight};
  const int axis = direction / 2;
  return direction % 2 == 0 ? squares << kSteps[axis] & kMayLand[axis] : (squares & kMayLand[axis]) >> kSteps[axis];
}

// The images under the frame's eight symmetries, the identity first.
[[nodiscard]] std::array<Squares, 8> images(Squares squares);

struct Board {
  int width;
  Squares squares;

  [[nodiscard]] int margin() const { return (8 - width) / 2; }
  [[nodiscard]] Square square_at(int row, int column) const { return 8 * (row + margin()) + column + margin(); }
  // Small enough to walk every game many times over.
  [[nodiscard]] bool is_small() const { return width == 4; }
};

inline constexpr Board kFourByFour{4, 0x00003c3c3c3c0000};
inline constexpr Board kCornerless{4, 0x0000183c3c180000};
inline constexpr Board kCross{8, 0x181818ffff181818};
inline constexpr Board kSixBySix{6, 0x007e7e7e7e7e7e00};
inline constexpr Board kEightByEight{8, ~Squares{0}};

// The first player is the paper's White.
enum class Side : std::uint8_t { first, second };
[[nodiscard]] constexpr Side opponent(Side side) { return side == Side::first ? Side::second : Side::first; }

struct Position {
  Squares mover, other;
  Side side;  // Of the mover.

  [[nodiscard]] constexpr Squares discs() const { return mover | other; }
  [[nodiscard]] Squares discs_of(Side owner) const { return owner == side ? mover : other; }
  [[nodiscard]] int count(Side owner) const { return std::popcount(discs_of(owner)); }
  [[nodiscard]] int lead_of(Side owner) const { return count(owner) - count(opponent(owner)); }
  [[nodiscard]] Position passed() const { return {other, mover, opponent(side)}; }
  // A pass leaves the discs alone. Any other move turns every run of the other's discs that it closes.
  [[nodiscard]] Position after(Square move) const;

  auto operator<=>(const Position&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};

inline constexpr Position kStart{only(28) | only(35), only(27) | only(36), Side::first};

using Moves = boost::container::static_vector<Square, 60>;

// A side that can place no disc passes, unless neither can: then there is no move, and the game is over.
[[nodiscard]] Moves legal_moves(const Board& board, const Position& position);

// The four first moves are images of each other, so the paper fixes one.
[[nodiscard]] Position after_first_move(const Board& board);

// Reversi for the plain search. A position is worth the mover's lead in discs.
struct Reversi {
  using State = Position;
  using Move = Square;
  using Value = int;

  Board board;

  [[nodiscard]] Moves moves(const Position& position) const { return legal_moves(board, position); }
  [[nodiscard]] static Position after(const Position& position, Square move) { return position.after(move); }
  [[nodiscard]] static int outcome(const Position& position) { return position.lead_of(position.side); }
  [[nodiscard]] static int estimate(const Position& position) { return outcome(position); }
};
static_assert(plain::Game<Reversi>);

// "a1" is the top left corner.
[[nodiscard]] std::string name_of(const Board& board, Square move);
// A letter a square: O for the first player, X for the second, '.' if empty, '#' outside the board.
[[nodiscard]] std::vector<std::string> diagram_of(const Board& board, const Position& position);

// The rows with '/' between them, then a space and the letter of the side to move: ".O../.OO./.OX./.... X".
// An Error names the square at fault.
[[nodiscard]] Position read_position(const Board& board, std::string_view text);

}  // namespace damier::studies::reversi
