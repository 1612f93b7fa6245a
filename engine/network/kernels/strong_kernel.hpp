#pragma once

#include "engine/network/kernels/kernel.hpp"

// The parts of the strong network's forward pass that every kernel has. They are private to the file that includes
// them, since each file is compiled for another instruction set.
namespace damier {
namespace {

// The shifts that take a product of two sums to a first node's unit, and a second layer's sum to its node's.
inline constexpr int kSumLimit = 512, kProductShift = 11, kSecondShift = 4, kSecondLimit = 512;

// The rows of weights of the pieces that have come and gone since the last board. This board becomes the last.
struct Changes {
  // To save a branch each row is written to both lists and counted in one, which takes a spare place.
  const StrongBlock *come[64 + 1], *gone[64 + 1];
  int come_count = 0, gone_count = 0;

  Changes(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board) {
    const auto list = [&](PieceBits now, PieceBits before, int first_input) {
      for (PieceBits changed = now ^ before; changed != 0; changed &= changed - 1) {
        const int piece = __builtin_ctzll(changed), has_come = static_cast<int>(now >> piece & 1);
        come[come_count] = gone[gone_count] = layers.rows + (first_input + (piece ^ board.turn)) * layers.blocks;
        come_count += has_come;
        gone_count += 1 - has_come;
      }
    };
    list(board.own, last.own, 0);
    list(board.other, last.other, 64);
    last.own = board.own;
    last.other = board.other;
  }
};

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
