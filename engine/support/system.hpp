#pragma once

#include <chrono>
#include <cstddef>
#include <functional>

// What long work needs of the operating system: its clock, its cores and its signals.
namespace damier {

using Milliseconds = std::chrono::duration<double, std::milli>;
using Seconds = std::chrono::duration<double>;

class Stopwatch {
 public:
  [[nodiscard]] Milliseconds elapsed() const { return std::chrono::steady_clock::now() - start_; }
  [[nodiscard]] double seconds() const { return Seconds(elapsed()).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// The cores that this process may use.
[[nodiscard]] int available_cores();

// Raises this process's limit of open files as far as it may. It starts at 1,024 on Linux, and 512 on Windows.
void allow_many_open_files();

// Runs work(job, worker) for each job below `jobs`, handed out in order to up to `threads` workers, of which the
// caller is number 0. After an exception no further job starts, and the first one is thrown again here.
void parallel_for(std::size_t jobs, int threads, const std::function<void(std::size_t job, int worker)>& work);

// From now on Ctrl-C and SIGTERM only raise a flag, so that work can stop at a clean place, and a blocked read
// returns with EINTR. The same signal a second time ends the program at once.
void catch_interrupts();

[[nodiscard]] bool interrupted();

}  // namespace damier
