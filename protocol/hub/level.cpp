#include "protocol/hub/level.hpp"

#include <algorithm>
#include <limits>

#include "engine/support/error.hpp"

namespace damier::hub {
namespace {

constexpr double kMaxSeconds = 1e9;
constexpr int kMaxInt = std::numeric_limits<int>::max();

// Hub adds the increment before the move, so its time may be negative. For us the same increment comes after it.
Clock read_clock(const Line& line) {
  const Seconds time(parse_real("time", line.require("time"), -kMaxSeconds, kMaxSeconds));
  const Seconds increment(parse_real("inc", line.find("inc").value_or("0"), 0, kMaxSeconds));
  const auto moves = static_cast<int>(parse_integer("moves", line.find("moves").value_or("0"), 0, kMaxInt));
  return {std::max(time + increment, Seconds(0)), increment, moves > 0 ? std::optional(moves) : std::nullopt};
}

}  // namespace

Limits read_level(const Line& line) {
  Limits limits;
  if (line.has("infinite")) return limits;
  if (line.has("depth"))
    limits.depth = std::min(static_cast<int>(parse_integer("depth", line.require("depth"), 1, kMaxInt)), kMaxDepth);
  if (line.has("nodes"))
    limits.nodes = parse_integer("nodes", line.require("nodes"), 1, std::numeric_limits<std::int64_t>::max());
  if (line.has("move-time"))
    limits.move_time = Seconds(parse_real("move-time", line.require("move-time"), 0, kMaxSeconds));
  if (line.has("time") || line.has("inc") || line.has("moves")) limits.clock = read_clock(line);
  if (!limits.any()) throw Error("'level' needs depth, nodes, move-time, time or infinite");
  return limits;
}

}  // namespace damier::hub
