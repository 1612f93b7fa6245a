#include "protocol/checkerboard/timing.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "protocol/checkerboard/api.hpp"

namespace damier::checkerboard {
namespace {

constexpr double kInfiniteSeconds = 8'600'000;

// Bits 2 and 3 of `info` choose the clock's unit; `more_info` has two counts of it, of 16 bits each.
constexpr int kUnitShift = 2;
constexpr std::array kUnitsInMs{0.0, 1.0, 10.0, 100.0};
constexpr std::uint32_t kLargestCount = 0xffff;

// pydraughts 0.6 sends the unit one bit higher, and with the codes for 1 ms and 10 ms exchanged. That leaves bit 4 as
// its mark, but for 10 ms, which comes out right by chance.
constexpr int kPydraughtsMark = 16;

double unit_in_ms(int info) {
  if ((info & kPydraughtsMark) != 0) return (info & 8) != 0 ? 100 : 1;
  return kUnitsInMs[info >> kUnitShift & 3];
}

Timing clock_timing(const Clock& clock) {
  constexpr double kMovesToPlanFor = 25;
  const double remaining = std::max(clock.remaining.count(), 0.0), increment = clock.increment.count();
  int code = 1;
  while (code < 3 && std::max(remaining, increment) > kLargestCount * kUnitsInMs[code]) ++code;
  const auto count = [code](double ms) {
    return static_cast<std::uint32_t>(std::min<double>(ms / kUnitsInMs[code], kLargestCount));
  };
  // An engine that knows nothing of clocks goes by the seconds alone.
  const Milliseconds suggested(std::min(remaining / kMovesToPlanFor + increment, remaining / 2));
  return {Seconds(suggested).count(), code << kUnitShift, static_cast<int>(count(remaining) << 16 | count(increment))};
}

}  // namespace

Limits limits_of(const Timing& timing) {
  Limits limits;
  if (const Milliseconds unit(unit_in_ms(timing.info)); unit.count() > 0) {
    const auto counts = static_cast<std::uint32_t>(timing.more_info);
    limits.clock = Clock{unit * (counts >> 16), unit * (counts & kLargestCount), std::nullopt};
  } else if (!(timing.seconds >= kInfiniteSeconds)) {
    const Seconds time(timing.seconds > 0 ? timing.seconds : 0);
    ((timing.info & kExactTime) != 0 ? limits.move_time : limits.average_time) = time;
  }
  return limits;
}

Timing timing_of(const Limits& limits) {
  if (limits.clock) return clock_timing(*limits.clock);
  if (limits.move_time) return {Seconds(*limits.move_time).count(), kExactTime};
  return {limits.average_time ? Seconds(*limits.average_time).count() : kInfiniteSeconds};
}

}  // namespace damier::checkerboard
