#include "training/arena/engines/engine_process.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <thread>

#include "protocol/stream/connection.hpp"

namespace damier::arena {
namespace {

constexpr Milliseconds kPollInterval(50);
constexpr Milliseconds kExitTimeout(1000);
constexpr std::size_t kMaxStderrBytes = 400;
constexpr std::size_t kReadBytes = 1 << 16;

std::optional<std::string> await_exit(const ChildProcess& child) {
  const Stopwatch waiting;
  while (!child.exit_status() && waiting.elapsed() < kExitTimeout) std::this_thread::sleep_for(Milliseconds(1));
  return child.exit_status();
}

}  // namespace

EngineProcess::EngineProcess(const ProcessConfig& command, EngineHooks hooks)
    : child_(command), hooks_(std::move(hooks)) {}

EngineProcess::~EngineProcess() {
  constexpr std::string_view kQuit = "quit\n";
  if (!healthy_ || write(child_.input.number(), kQuit.data(), kQuit.size()) < 0) return;
  log('>', kQuit);
  child_.input = Descriptor();
  await_exit(child_);
}

void EngineProcess::ask(std::string_view lines, std::string_view awaited, Milliseconds timeout) {
  healthy_ = false;
  response_bytes_ = 0;
  read_from(child_.output, received_);
  while (take_line()) {
  }
  follow_up(lines, awaited, timeout);
}

void EngineProcess::follow_up(std::string_view lines, std::string_view awaited, Milliseconds timeout) {
  if (hooks_.is_aborted && hooks_.is_aborted()) throw Aborted{};
  healthy_ = false;
  response_bytes_ = 0;
  read_after_timeout_ = false;
  awaited_ = awaited;
  log('>', lines);
  timeout_ = timeout;
  since_asked_ = {};
  send(lines);
  healthy_ = true;
}

std::string_view EngineProcess::receive(const std::function<void()>& while_waiting) {
  healthy_ = false;
  for (;;) {
    if (const auto line = take_line()) {
      healthy_ = true;
      return *line;
    }
    if (!child_.output.is_open()) throw_crash();
    if (while_waiting) while_waiting();
    wait(false);
  }
}

void EngineProcess::listen() {
  // A flood is left in the pipe, and is found on the engine's own turn.
  if (response_bytes_ + 2 * kReadBytes > kMaxResponseBytes) return;
  read_from(child_.output, received_);
  read_errors();
}

std::optional<std::string_view> EngineProcess::take_line() {
  for (std::size_t end = 0; (end = received_.find_first_of("\r\n", searched_)) != std::string::npos;) {
    const std::string_view line = trim(std::string_view(received_).substr(taken_, end - taken_));
    taken_ = searched_ = end + 1;
    log('<', line);
    if (!line.empty()) return line;
  }
  received_.erase(0, std::exchange(taken_, 0));
  searched_ = received_.size();
  if (received_.size() > kMaxLineBytes)
    throw ForfeitError(Termination::flood, fmt::format("wrote a line of over {} bytes", kMaxLineBytes));
  return std::nullopt;
}

// Adds what is there, if anything, and closes the stream at its end.
bool EngineProcess::read_from(Descriptor& stream, std::string& text) {
  std::array<char, kReadBytes> buffer;
  const ssize_t count = stream.is_open() ? read(stream.number(), buffer.data(), buffer.size()) : 0;
  if (count == 0) stream = Descriptor();
  if (count <= 0) return false;
  text.append(buffer.data(), count);
  response_bytes_ += count;
  if (response_bytes_ > kMaxResponseBytes)
    throw ForfeitError(Termination::flood, fmt::format("wrote over {} bytes without {}", kMaxResponseBytes, awaited_));
  return true;
}

void EngineProcess::read_errors() {
  const std::size_t known = stderr_tail_.size();
  if (!read_from(child_.errors, stderr_tail_)) return;
  log('!', std::string_view(stderr_tail_).substr(known));
  stderr_tail_.erase(0, stderr_tail_.size() - std::min(stderr_tail_.size(), kMaxStderrBytes));
}

void EngineProcess::send(std::string_view bytes) {
  while (!bytes.empty()) {
    if (const ssize_t count = write(child_.input.number(), bytes.data(), bytes.size()); count >= 0)
      bytes.remove_prefix(count);
    else if (errno == EAGAIN || errno == EINTR)
      wait(true);
    else
      throw_crash();
  }
}

// Waits a short while for the engine, and takes in what it wrote.
void EngineProcess::wait(bool to_write) {
  if (hooks_.is_aborted && hooks_.is_aborted()) throw Aborted{};
  const Milliseconds left = timeout_ - elapsed();
  std::array streams{pollfd{child_.output.number(), POLLIN, 0}, pollfd{child_.errors.number(), POLLIN, 0},
                     pollfd{to_write ? child_.input.number() : -1, POLLOUT, 0}};
  const double timeout = std::ceil(std::clamp(left, Milliseconds{}, kPollInterval).count());
  // A child of the engine may hold the pipes open after the engine's death.
  if (poll(streams.data(), streams.size(), static_cast<int>(timeout)) == 0 && child_.exit_status() &&
      !read_from(child_.output, received_))
    throw_crash();
  if (streams[1].revents != 0) read_errors();
  const bool spoke = streams[0].revents != 0 && read_from(child_.output, received_);
  // It may be we who are late, so what is waiting is still read, but only once: output alone does not extend the time.
  if (left.count() < 0 && (!spoke || std::exchange(read_after_timeout_, true)))
    throw ForfeitError(Termination::hang,
                       fmt::format("did not give {} within {:.3f} s", awaited_, Seconds(timeout_).count()));
}

void EngineProcess::throw_crash() {
  const std::string exit_status = await_exit(child_).value_or("closed its pipes");
  read_errors();
  const std::string words = plain_ascii(trim(split(trim(stderr_tail_), '\n').back()));
  throw ForfeitError(Termination::crash, fmt::format("{} without giving {}{}{}", exit_status, awaited_,
                                                     words.empty() ? "" : "; it last wrote: ", words));
}

void EngineProcess::log(char direction, std::string_view text) const {
  if (!hooks_.log) return;
  for (const std::string_view line : split(text, '\n'))
    if (!line.empty()) hooks_.log(direction, line);
}

}  // namespace damier::arena
