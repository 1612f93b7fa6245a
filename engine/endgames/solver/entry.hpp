#pragma once

#include <array>
#include <cstdint>

#include "engine/endgames/format/table_value.hpp"

namespace damier {

// What the solver knows about a position, in one byte.
class Entry {
 public:
  constexpr Entry() = default;  // A gap in the index.

  // The mover must capture, so smaller tables have the answer.
  [[nodiscard]] static constexpr Entry capture(Outcome outcome) { return Entry(kDrawnCapture + sign(outcome)); }
  // Not known to be won, and so many moves are not known to lose. Whatever stays open is a draw.
  [[nodiscard]] static constexpr Entry open(int escapes) { return Entry(kNoEscape + escapes); }
  [[nodiscard]] static constexpr Entry decided(Outcome outcome, int distance) {
    return Entry(kFirstDecided + 2 * distance + (outcome == Outcome::win ? 1 : 0));
  }

  [[nodiscard]] constexpr bool is_quiet() const { return code_ > kNoEscape; }
  [[nodiscard]] constexpr bool is_open() const { return code_ > kNoEscape && code_ < kFirstDecided; }
  [[nodiscard]] constexpr int escapes() const { return code_ - kNoEscape; }
  [[nodiscard]] TableValue value() const { return kValues[code_]; }

 private:
  static constexpr int kDrawnCapture = 2, kNoEscape = 3, kFirstDecided = 32;
  static constexpr auto kValues = [] {
    std::array<TableValue, 256> values{};
    for (const Outcome outcome : {Outcome::loss, Outcome::win}) {
      values[kDrawnCapture + sign(outcome)] = {outcome, 1};
      for (int distance = 0; distance <= kKingStepsToDraw; ++distance)
        values[kFirstDecided + 2 * distance + (outcome == Outcome::win ? 1 : 0)] = {outcome, distance};
    }
    return values;
  }();

  constexpr explicit Entry(int code) : code_(static_cast<std::uint8_t>(code)) {}

  std::uint8_t code_ = 0;
};

}  // namespace damier
