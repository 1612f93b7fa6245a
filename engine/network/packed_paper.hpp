#pragma once

#include <memory>

#include "engine/network/kernels/kernel.hpp"
#include "engine/network/network.hpp"
#include "engine/network/piece_bits.hpp"
#include "engine/rules/position.hpp"

namespace damier {

// A paper network made ready for a kernel. It never changes, so threads may share it.
class PackedPaper {
 public:
  PackedPaper(const PaperNetwork& network, const Kernel& kernel);

  // An empty board, to hand to judgement() ever after.
  [[nodiscard]] PaperAccumulator empty_board() const;

  // The lead is the sum of these two parts.
  // The sum of the inputs, with the output node's bias:
  [[nodiscard]] Lead material(const Position& position) const {
    const auto [own, other, kings, side] = position;
    return bias_ + static_cast<float>(surplus(own - kings, other - kings)) +
           static_cast<float>(surplus(own & kings, other & kings)) * king_value_;
  }
  // What the hidden layers add, for a position as its mover sees it. The nearer `last` is to this board the sooner it
  // is done; the result is the same.
  [[nodiscard]] Lead judgement(const Position& view, PaperAccumulator& last) const {
    return run_(*layers_, last, piece_bits(view.own, view.kings), piece_bits(view.other, view.kings));
  }

  // No judgement is larger than this, either way.
  [[nodiscard]] Lead reach() const { return reach_; }

 private:
  // own.count() - other.count(), as one count of 64 bits.
  static int surplus(Squares own, Squares other) {
    std::uint64_t bits = std::uint64_t{own.bits()} << 32 | (~other).bits();
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56) - kSquareCount;
  }

  std::unique_ptr<PackedLayers> layers_;
  decltype(Kernel::run_paper) run_;
  float king_value_, bias_, reach_ = 0;
};

}  // namespace damier
