#pragma once

#include <optional>

#include "engine/endgames/format/table_value.hpp"

namespace damier {

// The tables leave out positions with a capture to make, whose outcomes are erratic and would double their size.
// This plays the captures out, and asks `look_up` about the quiet positions that follow, each with Black to move.
template <typename LookUp>
[[nodiscard]] std::optional<Outcome> outcome_after_captures(const Position& position, const LookUp& look_up) {
  if (position.own.none()) return Outcome::loss;
  const Squares jumping = jumpers(position);
  if (jumping.none()) return look_up(position.seen_by_mover());

  MoveList jumps;
  add_jumps(jumps, position, jumping);
  std::optional<Outcome> best = Outcome::loss;
  for (const Move jump : jumps) {
    const std::optional<Outcome> reply = outcome_after_captures(position.after(jump), look_up);
    if (reply == Outcome::loss) return Outcome::win;
    if (best && reply != Outcome::win) best = reply;
  }
  return best;
}

}  // namespace damier
