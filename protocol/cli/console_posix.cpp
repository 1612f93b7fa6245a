#ifndef _WIN32

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "engine/support/system.hpp"
#include "protocol/cli/console.hpp"

namespace damier::console {

std::vector<std::string> begin_program(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then a write error like a full disk.
  return {argv + 1, argv + argc};
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::size_t columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void outlive_terminal() {
  catch_interrupts();
  std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}

std::string read_input() {
  // A signal that comes just before the wait does not end it, so the wait is short.
  constexpr int kWaitMilliseconds = 200;
  while (!interrupted()) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, kWaitMilliseconds) <= 0) continue;
    std::array<char, 4096> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count >= 0) return {bytes.data(), bytes.data() + count};
    if (errno != EINTR && errno != EAGAIN) break;
  }
  return "";
}

}  // namespace damier::console

#endif
