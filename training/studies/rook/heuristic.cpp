#include "training/studies/rook/heuristic.hpp"

namespace damier::studies::rook {

int evaluate(const Position& position) {
  constexpr int kMate = -500, kCheck = -250, kDraw = 500;
  if (position.rook == kTaken) return kDraw;
  const Position for_black = position.white_to_move ? position.with_other_to_move() : position;
  const auto free_squares = static_cast<int>(legal_moves(for_black).size());
  if (black_in_check(position)) return free_squares == 0 ? kMate : kCheck + free_squares;
  // A king that cannot step is stalemated only if it is its turn.
  return free_squares == 0 && !position.white_to_move ? kDraw : free_squares;
}

}  // namespace damier::studies::rook
