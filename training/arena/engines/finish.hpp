#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/support/error.hpp"

namespace damier::arena {

// How a game came to its end. From `crash` on, the loser forfeited it.
enum class Finish : std::uint8_t { no_move, repetition, no_progress, adjudication, crash, hang, flood, time, illegal };

inline constexpr std::array<std::string_view, 9> kFinishNames{
    "no move", "repetition", "no progress", "adjudication", "crash", "hang", "flood", "time", "illegal move"};

[[nodiscard]] constexpr std::string_view name_of(Finish finish) { return kFinishNames[static_cast<int>(finish)]; }
[[nodiscard]] constexpr bool is_forfeit(Finish finish) { return finish >= Finish::crash; }

// What an engine did to lose the game in hand.
class ForfeitError : public Error {
 public:
  ForfeitError(Finish kind, std::string_view reason) : Error(reason), kind_(kind) {}

  [[nodiscard]] Finish kind() const { return kind_; }

 private:
  Finish kind_;
};

// Thrown through a game that the match no longer needs.
struct Abandoned {};

}  // namespace damier::arena
