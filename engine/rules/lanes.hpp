#pragma once

#include "engine/rules/legal_moves.hpp"

// All of a position's steps in one word, for searches that would rather not list them.
namespace damier {

// A set of lanes, a lane being two neighbouring squares. A position has at most one step along each. Bit n is the lane
// from square n down to the left, and bit 32 + n the one down to the right.
using Lanes = std::uint64_t;

inline constexpr auto kLaneEnds = [] {
  std::array<Squares, 2 * kSquareCount> ends{};
  for (const Square upper : kAllSquares) {
    ends[index(upper)] = Squares(upper) | Squares(upper).shifted(Direction::down_left);
    ends[kSquareCount + index(upper)] = Squares(upper) | Squares(upper).shifted(Direction::down_right);
  }
  return ends;
}();

// The lanes along which the side to move could step onto these free squares: onto `left_lanes` along lanes that go
// down to the left, and onto `right_lanes` along the others.
[[nodiscard, gnu::always_inline]] constexpr Lanes lanes_onto(const Position& position, Squares left_lanes,
                                                             Squares right_lanes) {
  const auto along = [&](Direction down, Squares free) {
    const Direction up = opposite(down);
    return Lanes{
        ((allowed_to_go(position, down) & free.shifted(up)) | (allowed_to_go(position, up).shifted(up) & free)).bits()};
  };
  return along(Direction::down_left, left_lanes) | along(Direction::down_right, right_lanes) << kSquareCount;
}

[[nodiscard, gnu::always_inline]] constexpr Lanes open_lanes(const Position& position) {
  return lanes_onto(position, position.vacant(), position.vacant());
}

[[nodiscard]] constexpr Lanes first_lane(Lanes lanes) { return lanes & -lanes; }

// The position after the step along the first of these open lanes.
[[nodiscard, gnu::always_inline]] constexpr Position after_step(const Position& position, Lanes lanes) {
  const Squares ends = kLaneEnds[std::countr_zero(lanes)];
  const Squares crowns = (position.kings & ends).any() ? ends : (ends - position.own) & crowning_row(position.side);
  return {position.other, position.own ^ ends, position.kings ^ crowns, opponent(position.side)};
}

}  // namespace damier
