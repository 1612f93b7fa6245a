#pragma once

#include <csignal>
#include <mutex>

namespace damier::arena {

// Counts how often this process goes on after being stopped, by Ctrl-Z or by SIGSTOP. It must be made before the
// process's other threads. It blocks SIGCONT and looks for it when asked: a handler might run only after another thread
// had seen its clock jump.
class Suspensions {
 public:
  Suspensions();
  ~Suspensions();
  Suspensions(const Suspensions&) = delete;
  Suspensions& operator=(const Suspensions&) = delete;

  // Any thread may ask.
  [[nodiscard]] int count();

 private:
#ifndef _WIN32
  sigset_t continued_{}, blocked_before_{};
#endif
  std::mutex mutex_;
  int count_ = 0;
};

}  // namespace damier::arena
