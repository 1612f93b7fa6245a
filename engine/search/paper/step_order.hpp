#pragma once

#include "engine/rules/lanes.hpp"

namespace damier {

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
