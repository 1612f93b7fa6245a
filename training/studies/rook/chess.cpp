#include "training/studies/rook/chess.hpp"

#include <algorithm>
#include <cstdlib>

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

}  // namespace damier::studies::rook
