#include "protocol/python/gil.hpp"

#include <future>

#include "training/games/worker_pool.hpp"

namespace damier::python {
namespace {

// Taking the GIL from a busy thread takes 5 ms, so it is not done much more often than a person would notice.
constexpr std::chrono::milliseconds kTimeBetweenChecks{100};

// Before version 3.14, Python ends a daemon thread that asks for the GIL during shutdown, by unwinding its stack. That
// would abort the process in our frames, so the thread sleeps instead, as it does in later versions.
[[gnu::noinline]] void take_gil(PyThreadState* state) {
  struct SleepIfUnwound {
    bool has_gil = false;
    ~SleepIfUnwound() {
      while (!has_gil) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  PyEval_RestoreThread(state);
  guard.has_gil = true;
}

}  // namespace

ReleasedGil::~ReleasedGil() { take_gil(state_); }

bool ReleasedGil::is_interrupted() {
  if (!is_interrupted_ && std::this_thread::get_id() == caller_ && since_check_.elapsed() >= kTimeBetweenChecks) {
    take_gil(state_);
    is_interrupted_ = PyErr_CheckSignals() != 0;
    state_ = PyEval_SaveThread();
    since_check_ = {};
  }
  return is_interrupted_;
}

void ReleasedGil::throw_if_interrupted() {
  if (is_interrupted()) throw Interrupted{};
}

void ReleasedGil::parallel_for(std::size_t jobs, int threads, const std::function<void(std::size_t)>& work) {
  const auto run_all = [&] {
    damier::parallel_for(jobs, threads, [&](std::size_t job, int /*worker*/) {
      throw_if_interrupted();
      work(job);
    });
  };
  if (threads == 1 || jobs == 1) {
    run_all();
  } else {
    // As one of the workers, this thread would stop watching for signals once it ran out of jobs.
    std::future<void> done = std::async(std::launch::async, run_all);
    while (done.wait_for(kTimeBetweenChecks) != std::future_status::ready) std::ignore = is_interrupted();
    done.get();
  }
  throw_if_interrupted();
}

void InterruptibleMutex::lock(ReleasedGil& gil) {
  if (owner_ == std::this_thread::get_id()) throw Error("it is still busy with the call that a signal interrupted");
  while (!mutex_.try_lock_for(kTimeBetweenChecks)) gil.throw_if_interrupted();
  owner_ = std::this_thread::get_id();
}

void InterruptibleMutex::unlock() {
  owner_ = std::thread::id();
  mutex_.unlock();
}

}  // namespace damier::python
