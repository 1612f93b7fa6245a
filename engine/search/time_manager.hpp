#pragma once

#include <optional>

#include "engine/search/limits.hpp"

namespace damier {

// Time management: how long one move may take.
struct TimeBudget {
  std::optional<Milliseconds> soft;  // No new depth is begun after this.
  std::optional<Milliseconds> hard;  // The search is broken off.
};

// `overhead` is what a move loses on its way to the clock.
[[nodiscard]] TimeBudget budget_for(const Limits& limits, Milliseconds overhead);

// Watches a search's time and its Observer.
class TimeManager {
 public:
  TimeManager(const TimeBudget& budget, const Observer& observer) : budget_(budget), observer_(observer) {}

  [[nodiscard]] Milliseconds elapsed() const { return since_start_.elapsed(); }
  [[nodiscard]] bool is_timed() const { return budget_.hard.has_value(); }
  [[nodiscard]] bool must_stop();
  // `time_factor` stretches the soft limit while the best move is in doubt.
  [[nodiscard]] bool may_deepen(double time_factor);

 private:
  [[nodiscard]] Milliseconds time_charged();

  TimeBudget budget_;
  const Observer& observer_;
  Stopwatch since_start_, since_pondering_;
};

}  // namespace damier
