#include "training/arena/engines/time_control.hpp"

#include "engine/support/error.hpp"

namespace damier::arena {
namespace {

constexpr std::int64_t kMaxSeconds = 1'000'000;

Clock parse_clock(std::string_view text) {
  Clock clock;
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    clock.moves_to_go = static_cast<int>(parse_integer("the moves of tc", text.substr(0, slash), 1, 1000));
    text.remove_prefix(slash + 1);
  }
  const std::size_t plus = text.find('+');
  clock.remaining = Seconds(parse_real("the seconds of tc", text.substr(0, plus), 0.001, kMaxSeconds));
  if (plus != std::string_view::npos)
    clock.increment = Seconds(parse_real("the increment of tc", text.substr(plus + 1), 0, kMaxSeconds));
  return clock;
}

std::string clock_text(const Clock& clock) {
  return fmt::format("{}{}+{}", clock.moves_to_go ? fmt::format("{}/", *clock.moves_to_go) : "",
                     Seconds(clock.remaining).count(), Seconds(clock.increment).count());
}

}  // namespace

void set_limit(Limits& limits, std::string_view kind, std::string_view value) {
  if (limits.any()) throw Error("only one of movetime, tc, depth and nodes may be given");
  if (kind == "movetime")
    limits.move_time = std::chrono::milliseconds(parse_integer(kind, value, 1, kMaxSeconds * 1000));
  if (kind == "tc") limits.clock = parse_clock(value);
  if (kind == "depth") limits.depth = static_cast<int>(parse_integer(kind, value, 1, kMaxDepth));
  if (kind == "nodes") limits.nodes = parse_integer(kind, value, 1, 1'000'000'000'000);
}

std::string limit_text(const Limits& limits) {
  if (limits.clock) return "tc=" + clock_text(*limits.clock);
  if (limits.move_time) return fmt::format("movetime={}", static_cast<std::int64_t>(limits.move_time->count()));
  return limits.depth ? fmt::format("depth={}", *limits.depth) : fmt::format("nodes={}", limits.nodes.value_or(0));
}

}  // namespace damier::arena
