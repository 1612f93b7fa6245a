#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/search/limits.hpp"

// Long work runs without the global interpreter lock (GIL), and still stops on Ctrl-C.
namespace damier::python {

// Releases the GIL for as long as it lives. Only without_gil() makes one.
class ReleasedGil {
 public:
  ReleasedGil() : state_(PyEval_SaveThread()) {}
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil();

  // Whether a handler of a signal has raised an exception. Any thread may ask, as often as it likes. The one that
  // released the GIL takes it back now and then, to run the handlers.
  [[nodiscard]] bool is_interrupted();
  void throw_if_interrupted();
  // Stops a search once that is so.
  [[nodiscard]] Observer observer() {
    return {.wants_stop = [this] { return is_interrupted(); }};
  }

  // Runs work(job) for each job below `jobs`, unless it is interrupted.
  void parallel_for(std::size_t jobs, int threads, const std::function<void(std::size_t)>& work);

 private:
  PyThreadState* state_;
  std::thread::id caller_ = std::this_thread::get_id();
  Stopwatch since_check_;
  std::atomic<bool> is_interrupted_ = false;
};

// Returns work(gil), which may touch no Python object. Raises what a signal's handler raised meanwhile.
template <typename Work>
auto without_gil(Work work) try {
  ReleasedGil gil;
  if constexpr (std::is_void_v<decltype(work(gil))>) {
    work(gil);
    gil.throw_if_interrupted();
  } else {
    auto result = work(gil);
    gil.throw_if_interrupted();
    return result;
  }
} catch (...) {
  if (PyErr_Occurred() != nullptr) throw nanobind::python_error();
  throw;
}

// A mutex for which a thread can wait and still be interrupted.
class InterruptibleMutex {
 public:
  // Throws an Error if this thread holds it, as it may in the handler of a signal.
  void lock(ReleasedGil& gil);
  void unlock();

 private:
  std::timed_mutex mutex_;
  std::atomic<std::thread::id> owner_;
};

// A value that is used without the GIL, by one thread at a time.
template <typename Value>
class Synchronized {
 public:
  template <typename... Arguments>
  explicit Synchronized(std::in_place_t /*tag*/, Arguments&&... arguments)
      : value_(std::forward<Arguments>(arguments)...) {}

  // Returns work(value, gil), as without_gil() does.
  template <typename Work>
  auto use(Work work) {
    return without_gil([&](ReleasedGil& gil) {
      mutex_.lock(gil);
      const std::lock_guard lock(mutex_, std::adopt_lock);
      return work(value_, gil);
    });
  }

 private:
  Value value_;
  InterruptibleMutex mutex_;
};

}  // namespace damier::python
