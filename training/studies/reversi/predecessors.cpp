#include "training/studies/reversi/predecessors.hpp"

namespace damier::studies::reversi {
namespace {

// The sets that a disc on `square` may have turned, the empty one first: in each direction, the start of its run of
// own discs, short of the last one, which closed the run.
std::vector<Squares> possible_turns(Squares own, Square square) {
  std::vector<Squares> turns{0};
  for (int direction = 0; direction < kDirections; ++direction) {
    const std::size_t before = turns.size();
    Squares run = 0;
    for (Squares next = shifted(only(square), direction) & own; (shifted(next, direction) & own) != 0;
         next = shifted(next, direction)) {
      run |= next;
      for (std::size_t turn = 0; turn < before; ++turn) turns.push_back(turns[turn] | run);
    }
  }
  return turns;
}

}  // namespace

Predecessors predecessors(const Position& position, Side placer) {
  const Position target = position.side == placer ? position.passed() : position;
  Predecessors found;
  for (Squares left = target.other & ~kStart.discs(); left != 0; left &= left - 1) {
    const Square square = std::countr_zero(left);
    for (const Squares turned : possible_turns(target.other, square)) {
      if (turned == 0) continue;
      ++found.by_formula;
      const Position before{target.other ^ turned ^ only(square), target.mover | turned, placer};
      if (before.after(square) == target) found.legal.push_back(before);
    }
  }
  return found;
}

std::set<Position> reachable_positions(const Board& board) {
  std::set<Position> reached{kStart};
  for (std::vector<Position> waiting{kStart}; !waiting.empty();) {
    const Position position = waiting.back();
    waiting.pop_back();
    for (const Square move : legal_moves(board, position))
      if (reached.insert(position.after(move)).second) waiting.push_back(position.after(move));
  }
  return reached;
}

}  // namespace damier::studies::reversi
