#include "training/arena/suspensions.hpp"

namespace damier::arena {

#ifdef _WIN32
// It has no such signals.
Suspensions::Suspensions() = default;
Suspensions::~Suspensions() = default;
int Suspensions::count() { return 0; }
#else
Suspensions::Suspensions() {
  sigemptyset(&continued_);
  sigaddset(&continued_, SIGCONT);
  pthread_sigmask(SIG_BLOCK, &continued_, &blocked_before_);
}

Suspensions::~Suspensions() { pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr); }

int Suspensions::count() {
  const std::scoped_lock lock(mutex_);
#ifdef __APPLE__  // It has no sigtimedwait.
  sigset_t pending{};
  if (int taken = 0; sigpending(&pending) == 0 && sigismember(&pending, SIGCONT) && sigwait(&continued_, &taken) == 0)
    ++count_;
#else
  const timespec no_wait{};
  if (sigtimedwait(&continued_, nullptr, &no_wait) == SIGCONT) ++count_;
#endif
  return count_;
}
#endif

}  // namespace damier::arena
