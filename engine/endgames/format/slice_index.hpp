#pragma once

#include <array>
#include <cstdint>

#include "engine/endgames/format/slice.hpp"

namespace damier {

inline constexpr int kSquaresForMen = 28;

inline constexpr auto kPascalsTriangle = [] {
  std::array<std::array<std::uint32_t, kSquareCount + 1>, kMaxTablePieces + 1> ways{};
  ways[0].fill(1);
  for (int chosen = 1; chosen <= kMaxTablePieces; ++chosen)
    for (int among = 1; among <= kSquareCount; ++among)
      ways[chosen][among] = ways[chosen][among - 1] + ways[chosen - 1][among - 1];
  return ways;
}();

[[nodiscard]] constexpr std::uint32_t choose(int among, int chosen) { return kPascalsTriangle[chosen][among]; }

// How many sets of as many squares have smaller bits.
[[nodiscard, gnu::always_inline]] constexpr std::uint32_t rank(Squares squares) {
  std::uint32_t smaller = 0;
  int seen = 0;
  for (const Square square : squares) smaller += choose(index(square), ++seen);
  return smaller;
}

// Numbers the positions of a slice, with Black to move. Each kind of piece is ranked as if it were alone on the board:
// that is quick, and the gaps where two would share a square cost nothing once compressed. The men come first, so
// that all which kings' steps can reach lies in one block.
class SliceIndex {
 public:
  constexpr explicit SliceIndex(const Slice& slice = {})
      : own_kings_(choose(kSquareCount, slice.own_kings)),
        other_kings_(choose(kSquareCount, slice.other_kings)),
        own_men_(choose(kSquaresForMen, slice.own_men)),
        other_men_(choose(kSquaresForMen, slice.other_men)) {}

  [[nodiscard]] constexpr std::uint32_t size() const { return other_men_ * own_men_ * other_kings_ * own_kings_; }

  // A position's number is the sum of these two and the rank of its own kings.
  [[nodiscard, gnu::always_inline]] constexpr std::uint32_t block(Squares own_men, Squares other_men) const {
    const Squares from_second_row(other_men.bits() >> (kSquareCount - kSquaresForMen));
    return (rank(from_second_row) * own_men_ + rank(own_men)) * other_kings_ * own_kings_;
  }
  [[nodiscard, gnu::always_inline]] constexpr std::uint32_t line(Squares other_kings) const {
    return rank(other_kings) * own_kings_;
  }

  [[nodiscard, gnu::always_inline]] constexpr std::uint32_t of(const Position& position) const {
    return block(position.own - position.kings, position.other - position.kings) +
           line(position.other & position.kings) + rank(position.own & position.kings);
  }

 private:
  std::uint32_t own_kings_, other_kings_, own_men_, other_men_;  // The ways to place each.
};

}  // namespace damier
