#pragma once

#include <optional>
#include <vector>

#include "training/studies/rook/chess.hpp"

namespace damier::studies::rook {

// The exact solution, worked backwards from the mates.
class MateTable {
 public:
  MateTable();

  // White's moves until mate, with best play on both sides. There is none in a drawn position.
  [[nodiscard]] std::optional<int> moves_to_mate(const Position& position) const;
  // The first of the moves that mate soonest, or for Black that draw or last longest. There must be a move.
  [[nodiscard]] Position best_move(const Position& position) const;

 private:
  static constexpr std::uint8_t kNever = 255;
  [[nodiscard]] int plies(const Position& position) const;

  std::vector<std::uint8_t> plies_;
};

}  // namespace damier::studies::rook
