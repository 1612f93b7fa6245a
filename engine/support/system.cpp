#include "engine/support/system.hpp"

#include <algorithm>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdio>
#include <exception>
#include <thread>
#include <vector>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <sys/resource.h>
#elif defined(__linux__)
#include <sched.h>
#include <sys/resource.h>
#endif

namespace damier {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupt_seen = false;

#ifdef _WIN32
// Windows calls this on a thread of its own. When the console is closed, it ends the program as soon as this returns,
// or else after five seconds.
BOOL WINAPI on_console_event(DWORD event) {
  const bool is_first = !interrupt_seen.exchange(true);
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return is_first;
}
#endif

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
#elif defined(__linux__) || defined(__APPLE__)
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < files.rlim_max) {
#ifdef __APPLE__
    files.rlim_cur = std::clamp<rlim_t>(OPEN_MAX, files.rlim_cur, files.rlim_max);  // It refuses "no limit".
#else
    files.rlim_cur = files.rlim_max;
#endif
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
  SetConsoleCtrlHandler(on_console_event, TRUE);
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
