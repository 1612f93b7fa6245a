#include "protocol/checkerboard/conversions.hpp"

#include <limits>

#include "tests/support/fixtures.hpp"

namespace damier::checkerboard {
namespace {

std::pair<double, double> clock_in_ms(int info, std::uint32_t more_info) {
  const Clock clock = limits_of({1, info, static_cast<int>(more_info)}).clock.value();
  return {clock.remaining.count(), clock.increment.count()};
}

TEST(PluginTiming, IsAnAverageUnlessItIsFlaggedExact) {
  EXPECT_EQ(limits_of({0.5, 1}).average_time, Milliseconds(500));
  EXPECT_EQ(limits_of({0.5, 1}).move_time, std::nullopt);
  EXPECT_EQ(limits_of({0.5, 2}).move_time, Milliseconds(500));
}

TEST(PluginTiming, HasNoLimitAtTheInfiniteLevel) { EXPECT_FALSE(limits_of({8'600'000}).any()); }

TEST(PluginTiming, GivesNoTimeForNonsense) {
  EXPECT_EQ(limits_of({-1}).average_time, Milliseconds(0));
  EXPECT_EQ(limits_of({std::numeric_limits<double>::quiet_NaN()}).average_time, Milliseconds(0));
}

TEST(PluginTiming, ReadsTheClockUnsignedInEachUnit) {
  EXPECT_EQ(clock_in_ms(4, 0xea60'0064), std::pair(60'000.0, 100.0));
  EXPECT_EQ(clock_in_ms(8 + 1, 0xea60'0064), std::pair(600'000.0, 1'000.0));
  EXPECT_EQ(clock_in_ms(12, 0x0001'ffff), std::pair(100.0, 6'553'500.0));
}

TEST(PluginTiming, ReadsTheUnitsThatPydraughtsSends) {
  EXPECT_EQ(clock_in_ms(16, 0x0010'0001), std::pair(16.0, 1.0));
  EXPECT_EQ(clock_in_ms(24, 0x0010'0001), std::pair(1'600.0, 100.0));
}

TEST(PluginTiming, IsSentInTheFinestUnitThatHoldsIt) {
  const auto sent = [](double remaining, double increment) {
    const Timing timing = timing_of({.clock = Clock{Milliseconds(remaining), Milliseconds(increment)}});
    return std::pair(timing.info, static_cast<std::uint32_t>(timing.more_info));
  };
  EXPECT_EQ(sent(60'000, 100), std::pair(4, 0xea60'0064U));
  EXPECT_EQ(sent(600'000, 1'000), std::pair(8, 0xea60'0064U));
  EXPECT_EQ(sent(1e9, 0), std::pair(12, 0xffff'0000U));
  EXPECT_EQ(timing_of({.move_time = Milliseconds(250)}), (Timing{0.25, 2, 0}));
  EXPECT_EQ(timing_of({.average_time = Milliseconds(250)}), (Timing{0.25, 0, 0}));
}

}  // namespace
}  // namespace damier::checkerboard
