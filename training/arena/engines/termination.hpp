#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "engine/support/error.hpp"

namespace damier::arena {

// How a game ended. The first three are the rules' own causes, in their order. From `crash` on, the loser forfeited.
enum class Termination { no_move, repetition, no_progress, adjudication, crash, hang, flood, time, illegal };

inline constexpr std::array<std::string_view, 9> kTerminationNames{
    "no move", "repetition", "no progress", "adjudication", "crash", "hang", "flood", "time", "illegal move"};

[[nodiscard]] constexpr std::string_view name_of(Termination termination) {
  return kTerminationNames[static_cast<int>(termination)];
}
[[nodiscard]] constexpr bool is_forfeit(Termination termination) { return termination >= Termination::crash; }

// An engine's own words as text that is safe on a terminal and in a file of any encoding.
[[nodiscard]] inline std::string plain_ascii(std::string_view text) {
  std::string words(text);
  std::ranges::replace_if(
      words, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  return words;
}

// What an engine did to lose the current game.
class ForfeitError : public Error {
 public:
  ForfeitError(Termination kind, std::string_view reason) : Error(reason), kind_(kind) {}

  [[nodiscard]] Termination kind() const { return kind_; }

 private:
  Termination kind_;
};

// Thrown through a game that the match no longer needs.
struct Aborted {};

}  // namespace damier::arena
