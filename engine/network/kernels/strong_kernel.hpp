#pragma once

#include "engine/network/kernels/kernel.hpp"

// The parts of the strong network's forward pass that every kernel has. They are private to the file that includes
// them, since each file is compiled for another instruction set.
namespace damier {
namespace {

// The shifts that take a product of two sums to a first node's unit, and a second layer's sum to its node's.
inline constexpr int kSumLimit = 512, kProductShift = 11, kSecondShift = 4, kSecondLimit = 512;

// A row of weights to be added to the sums (1) or taken from them (-1).
struct Change {
  const StrongBlock* row;
  std::int16_t sign;
};

// Lists the pieces that differ from the last board, and makes this board the last. Returns the list's end.
inline Change* list_changes(Change* list, const StrongLayers& layers, StrongSums& last, const StrongBoard& board) {
  const auto add = [&](PieceBits now, PieceBits before, int first_input) {
    for (PieceBits changed = now ^ before; changed != 0; changed &= changed - 1) {
      const int piece = __builtin_ctzll(changed);
      *list++ = {layers.rows + (first_input + (piece ^ board.turn)) * layers.blocks,
                 static_cast<std::int16_t>(2 * static_cast<int>(now >> piece & 1) - 1)};
    }
  };
  add(board.own, last.own, 0);
  add(board.other, last.other, 64);
  last.own = board.own;
  last.other = board.other;
  return list;
}

inline const StrongPhase& phase_of(const StrongLayers& layers, const StrongBoard& board) {
  return *layers.phases[__builtin_popcountll(board.own | board.other)];
}

inline std::int32_t piece_count(const StrongPhase& phase, const StrongBoard& board) {
  const int pieces = __builtin_popcountll(board.own) - __builtin_popcountll(board.other);
  const int kings = __builtin_popcountll(board.own >> 32) - __builtin_popcountll(board.other >> 32);
  return phase.output_bias + (pieces - kings) * phase.man_value + kings * phase.king_value;
}

}  // namespace
}  // namespace damier
