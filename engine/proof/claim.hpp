#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "engine/endgames/format/table_value.hpp"

namespace damier {

// What a proof shows: that one side, the prover, wins or at least draws against any play.
struct Claim {
  Colour prover = Colour::black;
  Outcome at_least = Outcome::win;  // Never a loss.

  [[nodiscard]] constexpr bool is_met_by(Outcome for_mover, Colour mover) const {
    return (mover == prover ? for_mover : opposite(for_mover)) >= at_least;
  }
  constexpr bool operator==(const Claim&) const = default;
};

// The strongest first, and the mover's before its opponent's.
[[nodiscard]] constexpr std::array<Claim, 4> all_claims(Colour mover) {
  return {{{mover, Outcome::win},
           {opponent(mover), Outcome::win},
           {mover, Outcome::draw},
           {opponent(mover), Outcome::draw}}};
}

// What is proved about a position or a move, for the side that is to move or makes it.
struct Verdict {
  Outcome at_least = Outcome::loss, at_most = Outcome::win;

  [[nodiscard]] static constexpr Verdict of(Claim proved, Colour mover) {
    const Verdict for_prover{.at_least = proved.at_least};
    return mover == proved.prover ? for_prover : for_prover.for_opponent();
  }

  [[nodiscard]] constexpr std::optional<Outcome> exact() const {
    return at_least == at_most ? std::optional(at_least) : std::nullopt;
  }
  [[nodiscard]] constexpr Verdict for_opponent() const { return {opposite(at_most), opposite(at_least)}; }
  [[nodiscard]] constexpr bool allows(Outcome outcome) const { return at_least <= outcome && outcome <= at_most; }

  [[nodiscard]] constexpr bool proves(Claim claim, Colour mover) const {
    return claim.is_met_by(at_least, mover) && claim.is_met_by(at_most, mover);
  }
  [[nodiscard]] constexpr bool refutes(Claim claim, Colour mover) const {
    return !claim.is_met_by(at_least, mover) && !claim.is_met_by(at_most, mover);
  }

  // The first that it proves.
  [[nodiscard]] constexpr std::optional<Claim> best_claim(Colour mover) const {
    for (const Claim claim : all_claims(mover))
      if (proves(claim, mover)) return claim;
    return std::nullopt;
  }

  // What follows from both.
  [[nodiscard]] constexpr Verdict operator&(Verdict other) const {
    return {std::max(at_least, other.at_least), std::min(at_most, other.at_most)};
  }
  constexpr bool operator==(const Verdict&) const = default;
};

}  // namespace damier
