#include "training/studies/reversi/reversi.hpp"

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

}  // namespace damier::studies::reversi
