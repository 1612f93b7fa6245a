#pragma once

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

}  // namespace damier
