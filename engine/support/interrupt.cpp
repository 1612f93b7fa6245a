#include "engine/support/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace damier {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupt_seen = false;

}  // namespace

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
