#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "engine/support/system.hpp"

namespace damier {

// Progress on standard error: a bar with an estimate on a terminal, a plain line now and then elsewhere.
// Any thread may call it.
class Progress {
 public:
  // `done` is the share finished before this start, from 0 to 1; the estimate leaves it out.
  explicit Progress(double done = 0);
  // Shows the last status, if it has not been shown, and ends the bar's line.
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void update(double done, std::string status);
  // Counts one more of so many: "3 of 40 games".
  void count(std::size_t total, std::string_view things);
  // A line that stays, above the bar.
  void note(std::string_view line);

 private:
  void draw();

  std::recursive_mutex mutex_;
  const bool on_terminal_;
  const double done_at_start_;
  const Stopwatch since_start_;
  Stopwatch since_drawn_;
  double done_ = 0;
  std::size_t counted_ = 0;
  std::string status_;
  bool drawn_ = false;
  bool stale_ = false;
};

// "42 s", "3 min 05 s", "1 h 20 min".
[[nodiscard]] std::string duration_text(double seconds);

}  // namespace damier
