#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/rules/game.hpp"

namespace damier {

// For the side to move, with best play.
enum class Outcome : std::int8_t { loss = -1, draw, win };

[[nodiscard]] constexpr int sign(Outcome outcome) { return static_cast<int>(outcome); }
[[nodiscard]] constexpr Outcome opposite(Outcome outcome) { return static_cast<Outcome>(-sign(outcome)); }
[[nodiscard]] constexpr Outcome outcome_for(Colour colour, Result result) {
  return result == Result::draw ? Outcome::draw : result == win_for(colour) ? Outcome::win : Outcome::loss;
}
[[nodiscard]] constexpr std::string_view outcome_name(Outcome outcome) {
  return outcome == Outcome::win ? "win" : outcome == Outcome::loss ? "loss" : "draw";
}

// An outcome and its distance: the plies up to and including the next capture or man's move, or to the end of the
// game, if the winner hurries and the loser delays. The greater of two values is the better for the side to move.
class TableValue {
 public:
  constexpr TableValue() = default;  // A draw, whose distance is 0.
  constexpr TableValue(Outcome outcome, int distance)
      : rank_(static_cast<std::int8_t>(sign(outcome) * (kMaxRank - distance))) {}

  [[nodiscard]] static constexpr TableValue no_move() { return {Outcome::loss, 0}; }
  // That of a capture or a man's move, from the outcome that it leaves to the opponent.
  [[nodiscard]] static constexpr TableValue before_conversion(Outcome reply) { return {opposite(reply), 1}; }
  // That of a king's step which leaves this value to the opponent.
  [[nodiscard]] constexpr TableValue before_king_step() const {
    return TableValue(opposite(outcome()), distance() + 1).after_king_steps(0);
  }
  // What is left of it when so many of the 80 plies are already spent.
  [[nodiscard]] constexpr TableValue after_king_steps(int spent) const {
    return spent + distance() <= kKingStepsToDraw || distance() == 0 ? *this : TableValue();
  }

  [[nodiscard]] constexpr Outcome outcome() const { return static_cast<Outcome>((rank_ > 0) - (rank_ < 0)); }
  [[nodiscard]] constexpr int distance() const { return sign(outcome()) * (sign(outcome()) * kMaxRank - rank_); }

  constexpr auto operator<=>(const TableValue&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.

 private:
  static constexpr int kMaxRank = 127;
  std::int8_t rank_ = 0;
};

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
