#include "engine/support/system.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <exception>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#include <sys/resource.h>
#endif

namespace damier {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupt_seen = false;

}  // namespace

int available_cores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void allow_many_open_files() {
#if defined(_WIN32)
  constexpr int kMaxStreams = 2048;
  if (_getmaxstdio() < kMaxStreams) _setmaxstdio(kMaxStreams);
#elif defined(__linux__)
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < files.rlim_max) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
#endif
}

void parallel_for(std::size_t jobs, int threads, const std::function<void(std::size_t job, int worker)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto take_jobs = [&](int worker) {
    try {
      for (std::size_t job = 0; !failed && (job = next++) < jobs;) work(job, worker);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    for (int worker = 1; worker < threads && static_cast<std::size_t>(worker) < jobs; ++worker)
      others.emplace_back(take_jobs, worker);
    take_jobs(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void catch_interrupts() {
#ifdef _WIN32
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupt_seen = true; });
#else
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_seen = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
#endif
}

bool interrupted() { return interrupt_seen; }

}  // namespace damier
