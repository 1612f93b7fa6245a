#pragma once

#include <array>
#include <span>

#include "engine/rules/position.hpp"
#include "engine/search/full/transposition_table.hpp"

namespace damier {

// What one thread has learned about which moves tend to refute.
class MoveOrder {
 public:
  // The table's move, then the largest captures, then the killer, then by history.
  void sort(MoveList& moves, const Position& position, MoveKey from_table, int ply) const;

  // The last of `tried` caused a cut-off, after the others had not.
  void reward(const Position& position, std::span<const Move> tried, int depth, int ply);

 private:
  [[nodiscard]] static std::size_t slot(const Position& position, Move move) {
    return (index(position.side) * 2 + (position.kings.has(move.from()) ? 1 : 0)) * 1024 + key_of(move);
  }

  std::array<int, 4 * 1024> history_{};
  std::array<MoveKey, kMostPlies + 1> killers_{};
};

}  // namespace damier
