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

// The lanes along which a step does not walk into a jump. It may still leave another piece open to one.
[[nodiscard, gnu::always_inline]] constexpr Lanes safe_lanes(const Position& position) {
  const Position passed = position.passed();
  const auto threatened = [&](Direction down, Squares landings) {
    const Direction up = opposite(down);
    return (allowed_to_go(passed, down).shifted(down) & landings.shifted(up)) |
           (allowed_to_go(passed, up).shifted(up) & landings.shifted(down));
  };
  // A jump along the lane's own diagonal may land on the square that the piece has left.
  const Squares free = position.vacant(), free_or_left = ~position.other;
  return lanes_onto(position,
                    free - threatened(Direction::down_left, free_or_left) - threatened(Direction::down_right, free),
                    free - threatened(Direction::down_right, free_or_left) - threatened(Direction::down_left, free));
}

// Which of one side's steps have done well lately.
class StepOrder {
 public:
  // The one of these lanes to try next.
  [[nodiscard, gnu::always_inline]] Lanes pick(Lanes lanes, Lanes safe) const {
    for (const Lanes preferred : {safe, latest_, good_}) lanes = (lanes & preferred) != 0 ? lanes & preferred : lanes;
    return first_lane(lanes);
  }

  void reward(Lanes best, Lanes tried_before) {
    latest_ = best;
    good_ = (good_ & ~tried_before) | best;
  }

 private:
  Lanes latest_ = 0, good_ = 0;
};

}  // namespace damier
