#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "engine/rules/position.hpp"

namespace damier {

inline constexpr int kMaxEndgamePieces = 10;   // Of any tables, other programs' too.
inline constexpr int kMaxTablePieces = 8;      // Of our own.
inline constexpr int kMaxUndividedPieces = 6;  // Larger slices are divided into subslices.
inline constexpr int kBuiltInPieces = 5;       // Of those inside the engine.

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
  [[nodiscard]] constexpr int own() const { return own_kings + own_men; }
  [[nodiscard]] constexpr int other() const { return other_kings + other_men; }
  [[nodiscard]] constexpr int pieces() const { return own() + other(); }

  // Whether play can lead from this slice to that one, or it is the same, with either side to move.
  [[nodiscard]] bool leads_to(const Slice& later) const;

  // A different number below kIds for each slice of up to kMaxEndgamePieces.
  static constexpr std::size_t kIds = 11 * 11 * 11 * 11;
  [[nodiscard]] constexpr std::size_t id() const {
    return ((own_kings * 11 + own_men) * 11 + other_kings) * 11 + other_men;
  }

  [[nodiscard]] std::uint64_t positions() const;
  // "2k1m-0k2m": the side to move has two kings and a man, the other side two men.
  [[nodiscard]] std::string name() const;

  static auto stored(auto& it) { return std::tie(it.own_kings, it.own_men, it.other_kings, it.other_men); }
  constexpr auto operator<=>(const Slice&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};

// The slices with two to that many pieces, and some on each side. Captures and crownings lead to earlier ones.
[[nodiscard]] std::vector<Slice> slices_up_to(int pieces);

// The slice of that name. Throws an Error if there is none.
[[nodiscard]] Slice slice_named(std::string_view name);

inline constexpr int kSquaresForMen = 28;

// The index of the square of a side's leading man, as that side counts the squares, or -1 without men.
[[nodiscard]] constexpr int leader_of_black(Squares men) { return kSquareCount - 1 - std::countl_zero(men.bits()); }
[[nodiscard]] constexpr int leader_of_white(Squares men) { return kSquareCount - 1 - std::countr_zero(men.bits()); }

// The positions of a slice with each side's leading man on one square, or else the whole slice. A man never goes back,
// so subslices can be solved one after another, as Chinook's were (Lake, Schaeffer and Lu, 1994).
struct Subslice {
  static constexpr int kAnywhere = -1;

  Slice slice;
  int own_leader = kAnywhere, other_leader = kAnywhere;

  [[nodiscard]] constexpr Subslice mirrored() const { return {slice.mirrored(), other_leader, own_leader}; }
  // A man's step that leaves the subslice leads to an earlier stage, so those of one stage can be solved side by side.
  [[nodiscard]] int stage() const;

  static auto stored(auto& it) { return std::tie(it.slice, it.own_leader, it.other_leader); }
  constexpr auto operator<=>(const Subslice&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};

// By stage. An undivided slice has one.
[[nodiscard]] std::vector<Subslice> subslices_of(const Slice& slice, bool divided);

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

// Numbers the positions of a subslice, with Black to move. Each kind of piece is ranked as if it were alone on the
// board: that is quick, and the gaps where two would share a square cost nothing once compressed. The men come first,
// so that all which kings' steps can reach lies in one block. A leading man whose square is given takes no part.
class SliceIndex {
 public:
  // An undivided slice may have up to kMaxUndividedPieces.
  constexpr explicit SliceIndex(const Subslice& subslice = {})
      : own_kings_(choose(kSquareCount, subslice.slice.own_kings)),
        other_kings_(choose(kSquareCount, subslice.slice.other_kings)),
        own_men_(ways_to_place(subslice.slice.own_men, subslice.own_leader)),
        other_men_(ways_to_place(subslice.slice.other_men, subslice.other_leader)),
        own_squares_((1U << squares_to_rank(subslice.own_leader)) - 1),
        squares_before_others_(kSquareCount - squares_to_rank(subslice.other_leader)) {}

  [[nodiscard]] constexpr std::uint32_t block_size() const { return other_kings_ * own_kings_; }
  [[nodiscard]] constexpr std::uint32_t size() const { return other_men_ * own_men_ * block_size(); }

  // A position's number is the sum of these two and the rank of its own kings.
  [[nodiscard, gnu::always_inline]] constexpr std::uint32_t block(Squares own_men, Squares other_men) const {
    const Squares others(static_cast<std::uint32_t>(std::uint64_t{other_men.bits()} >> squares_before_others_));
    return (rank(others) * own_men_ + rank(own_men & own_squares_)) * block_size();
  }
  [[nodiscard, gnu::always_inline]] constexpr std::uint32_t line(Squares other_kings) const {
    return rank(other_kings) * own_kings_;
  }

  [[nodiscard, gnu::always_inline]] constexpr std::uint32_t of(const Position& position) const {
    return block(position.own - position.kings, position.other - position.kings) +
           line(position.other & position.kings) + rank(position.own & position.kings);
  }

 private:
  // Those behind the leader, or all that a man can stand on.
  static constexpr int squares_to_rank(int leader) { return leader == Subslice::kAnywhere ? kSquaresForMen : leader; }

  static constexpr std::uint32_t ways_to_place(int men, int leader) {
    return choose(squares_to_rank(leader), leader == Subslice::kAnywhere ? men : men - 1);
  }

  std::uint32_t own_kings_, other_kings_, own_men_, other_men_;  // The ways to place each.
  // Where the men that are ranked can stand.
  Squares own_squares_;
  int squares_before_others_;
};

}  // namespace damier
