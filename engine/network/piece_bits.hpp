#pragma once

#include "engine/network/kernels/kernel.hpp"
#include "engine/rules/squares.hpp"

namespace damier {

// One side's pieces as the kernels take them.
[[nodiscard]] constexpr PieceBits piece_bits(Squares side, Squares kings) {
  return (side - kings).bits() | PieceBits{(side & kings).bits()} << 32;
}

}  // namespace damier
