#pragma once

#include <set>
#include <vector>

#include "training/studies/reversi/reversi.hpp"

namespace damier::studies::reversi {

struct Predecessors {
  // The paper's count: for each disc outside the centre, the product of its runs' lengths, less one. It includes
  // boards on which that disc would have turned more than it did.
  std::uint64_t by_formula = 0;
  std::vector<Position> legal;
};

// The positions from which `placer` comes to these discs by placing one.
[[nodiscard]] Predecessors predecessors(const Position& position, Side placer);

// Every position of every game, on a small board.
[[nodiscard]] std::set<Position> reachable_positions(const Board& board);

}  // namespace damier::studies::reversi
