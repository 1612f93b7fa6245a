#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/rules/position.hpp"

namespace damier {

inline constexpr int kMaxTablePieces = 6;
inline constexpr int kBuiltInPieces = 4;

// All positions with the same material, each seen by the side to move. A slice has one table, in one file.
struct Slice {
  int own_kings = 0, own_men = 0, other_kings = 0, other_men = 0;

  [[nodiscard]] static constexpr Slice of(const Position& position) {
    return {(position.own & position.kings).count(), (position.own - position.kings).count(),
            (position.other & position.kings).count(), (position.other - position.kings).count()};
  }

  // The same material with the other side to move.
  [[nodiscard]] constexpr Slice mirrored() const { return {other_kings, other_men, own_kings, own_men}; }
  [[nodiscard]] constexpr int men() const { return own_men + other_men; }
  [[nodiscard]] constexpr int pieces() const { return own_kings + other_kings + men(); }

  // A different number below kIds for each slice of up to kMaxTablePieces.
  static constexpr std::size_t kIds = 7 * 7 * 7 * 7;
  [[nodiscard]] constexpr std::size_t id() const {
    return ((own_kings * 7 + own_men) * 7 + other_kings) * 7 + other_men;
  }

  [[nodiscard]] std::uint64_t positions() const;
  // "2k1m-0k2m": the side to move has two kings and a man, the other side two men.
  [[nodiscard]] std::string name() const;

  constexpr auto operator<=>(const Slice&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};

// The slices with two to that many pieces, and some on each side. Captures and crownings lead to earlier ones.
[[nodiscard]] std::vector<Slice> slices_up_to(int pieces);

// Those inside the engine: all of up to four pieces, and three kings against two.
[[nodiscard]] std::vector<Slice> built_in_slices();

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
