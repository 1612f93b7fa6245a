#pragma once

#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The rules of chess for White's king and rook against Black's king. There is no castling.
namespace damier::studies::rook {

using Square = std::int8_t;  // 0 is a8 and 63 is h1: the order of a FEN, and the paper's.
inline constexpr Square kTaken = -1;

struct Position {
  Square white_king, rook, black_king;
  bool white_to_move;

  [[nodiscard]] Position with_other_to_move() const { return {white_king, rook, black_king, !white_to_move}; }
  // Below kPositionCount, as long as the rook stands.
  [[nodiscard]] int index() const { return ((white_king * 64 + rook) * 64 + black_king) * 2 + int{white_to_move}; }
  bool operator==(const Position&) const = default;
};

inline constexpr int kPositionCount = 64 * 64 * 64 * 2;

// A move is known by the position that it leads to. The most are a rook's 14 and a king's 8.
using Moves = boost::container::static_vector<Position, 22>;

// Whether two squares are the same or neighbours.
[[nodiscard]] bool touch(Square one, Square other);
[[nodiscard]] bool black_in_check(const Position& position);
[[nodiscard]] bool is_legal(const Position& position);
[[nodiscard]] std::vector<Position> legal_positions(bool white_to_move);

// In the paper's order. There are none once the rook is taken, since two kings cannot mate.
[[nodiscard]] Moves legal_moves(const Position& position);
// The legal positions that have a move to this one, in which the rook must stand.
[[nodiscard]] Moves earlier_positions(const Position& position);
[[nodiscard]] bool is_mate(const Position& position);

// A chess FEN. Whatever follows the side to move is ignored. An Error names the rank or the piece at fault.
[[nodiscard]] Position read_fen(std::string_view text);
[[nodiscard]] std::string fen_of(const Position& position);

// Standard algebraic notation: "Kb6", "Kxc8", "Rc8#".
[[nodiscard]] std::string move_text(const Position& before, const Position& after);

}  // namespace damier::studies::rook
