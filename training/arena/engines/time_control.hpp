#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "engine/search/limits.hpp"

// The one limit under which an engine plays a match.
namespace damier::arena {

struct LimitKind {
  std::string_view name, value_name, help;
};

// Each is a flag for all engines, and a key for one.
inline constexpr std::array<LimitKind, 4> kLimitKinds{{
    {"movetime", "MS", "milliseconds a move; an overrun is only recorded (default 100)"},
    {"tc", "[MOVES/]S[+S]", "a clock: seconds for the game or for so many moves, and the increment"},
    {"depth", "D", "plies to search"},
    {"nodes", "N", "nodes a move"},
}};

[[nodiscard]] inline bool is_limit_kind(std::string_view name) {
  return std::ranges::count(kLimitKinds, name, &LimitKind::name) > 0;
}

// Sets the limit of that kind. Throws an Error if the value is bad or there is a limit already.
void set_limit(Limits& limits, std::string_view kind, std::string_view value);

// "tc=10+0.1", "depth=4".
[[nodiscard]] std::string limit_text(const Limits& limits);

[[nodiscard]] inline bool is_timed(const Limits& limits) { return limits.clock || limits.move_time; }

}  // namespace damier::arena
