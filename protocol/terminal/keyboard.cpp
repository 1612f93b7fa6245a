#include "protocol/terminal/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "engine/support/system.hpp"

namespace damier::play {

Keyboard::Keyboard() {
  catch_interrupts();
  std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}

Keyboard::int_type Keyboard::underflow() {
  // A signal that comes just before the wait does not end it, so the wait is short.
  constexpr int kWaitMilliseconds = 200;
  while (!ended_ && !interrupted()) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, kWaitMilliseconds) <= 0) continue;
    const ssize_t count = read(STDIN_FILENO, buffer_.data(), buffer_.size());
    if (count > 0) {
      setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
      return traits_type::to_int_type(buffer_.front());
    }
    ended_ = count == 0 || (errno != EINTR && errno != EAGAIN);
  }
  return traits_type::eof();
}

}  // namespace damier::play
