#include "training/arena/engines/engine_link.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <thread>

#include "protocol/stream/line_reader.hpp"
#include "training/arena/engines/finish.hpp"

namespace damier::arena {
namespace {

constexpr Milliseconds kBetweenChecks(50);
constexpr Milliseconds kTimeToExit(1000);
constexpr std::size_t kKeptOfErrors = 400;

std::optional<std::string> await_fate(const ChildProcess& child) {
  const Stopwatch waiting;
  while (!child.fate() && waiting.elapsed() < kTimeToExit) std::this_thread::sleep_for(Milliseconds(1));
  return child.fate();
}

// The last line, as text that is safe on a terminal and in any file.
std::string last_words_in(std::string_view text) {
  std::string words(trim(split(trim(text), '\n').back()));
  std::ranges::replace_if(
      words, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  return words;
}

}  // namespace

EngineLink::EngineLink(const Launch& launch, Oversight oversight) : child_(launch), oversight_(std::move(oversight)) {}

EngineLink::~EngineLink() {
  constexpr std::string_view kQuit = "quit\n";
  if (!in_order_ || write(child_.input.number(), kQuit.data(), kQuit.size()) < 0) return;
  log('>', kQuit);
  child_.input = Descriptor();
  await_fate(child_);
}

void EngineLink::ask(std::string_view lines, std::string_view awaited, Milliseconds patience) {
  in_order_ = false;
  if (oversight_.is_abandoned && oversight_.is_abandoned()) throw Abandoned{};
  bytes_in_exchange_ = 0;
  had_last_word_ = false;
  awaited_ = awaited;
  read_from(child_.output, heard_);
  while (take_line()) {
  }
  log('>', lines);
  patience_ = patience;
  since_asked_ = {};
  send(lines);
  in_order_ = true;
}

std::string_view EngineLink::receive() {
  in_order_ = false;
  for (;;) {
    if (const auto line = take_line()) {
      in_order_ = true;
      return *line;
    }
    if (!child_.output.is_open()) report_end();
    wait(false);
  }
}

std::optional<std::string_view> EngineLink::take_line() {
  for (std::size_t end = 0; (end = heard_.find('\n', searched_)) != std::string::npos;) {
    const std::string_view line = trim(std::string_view(heard_).substr(taken_, end - taken_));
    taken_ = searched_ = end + 1;
    log('<', line);
    if (!line.empty()) return line;
  }
  heard_.erase(0, std::exchange(taken_, 0));
  searched_ = heard_.size();
  if (heard_.size() > kLongestLine)
    throw ForfeitError(Finish::flood, fmt::format("wrote a line of over {} bytes", kLongestLine));
  return std::nullopt;
}

// Adds what is there, if anything, and closes the stream at its end.
bool EngineLink::read_from(Descriptor& stream, std::string& text) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = stream.is_open() ? read(stream.number(), buffer.data(), buffer.size()) : 0;
  if (count == 0) stream = Descriptor();
  if (count <= 0) return false;
  text.append(buffer.data(), count);
  bytes_in_exchange_ += count;
  if (bytes_in_exchange_ > kMaxBytesAnExchange)
    throw ForfeitError(Finish::flood, fmt::format("wrote over {} bytes without {}", kMaxBytesAnExchange, awaited_));
  return true;
}

void EngineLink::read_errors() {
  const std::size_t known = last_errors_.size();
  if (!read_from(child_.errors, last_errors_)) return;
  log('!', std::string_view(last_errors_).substr(known));
  last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), kKeptOfErrors));
}

void EngineLink::send(std::string_view bytes) {
  while (!bytes.empty()) {
    if (const ssize_t count = write(child_.input.number(), bytes.data(), bytes.size()); count >= 0)
      bytes.remove_prefix(count);
    else if (errno == EAGAIN || errno == EINTR)
      wait(true);
    else
      report_end();
  }
}

// Waits a short while for the engine, and takes in what it wrote.
void EngineLink::wait(bool to_write) {
  if (oversight_.is_abandoned && oversight_.is_abandoned()) throw Abandoned{};
  const Milliseconds left = patience_ - elapsed();
  std::array streams{pollfd{child_.output.number(), POLLIN, 0}, pollfd{child_.errors.number(), POLLIN, 0},
                     pollfd{to_write ? child_.input.number() : -1, POLLOUT, 0}};
  const double timeout = std::ceil(std::clamp(left, Milliseconds{}, kBetweenChecks).count());
  // A child of the engine may hold the pipes open after the engine's death.
  if (poll(streams.data(), streams.size(), static_cast<int>(timeout)) == 0 && child_.fate() &&
      !read_from(child_.output, heard_))
    report_end();
  if (streams[1].revents != 0) read_errors();
  const bool spoke = streams[0].revents != 0 && read_from(child_.output, heard_);
  // It may be we who are late, so what is waiting is still heard; but talk alone does not keep an engine in the game.
  if (left.count() < 0 && (!spoke || std::exchange(had_last_word_, true)))
    throw ForfeitError(Finish::hang,
                       fmt::format("did not give {} within {:.3f} s", awaited_, Seconds(patience_).count()));
}

void EngineLink::report_end() {
  const std::string fate = await_fate(child_).value_or("closed its pipes");
  read_errors();
  const std::string words = last_words_in(last_errors_);
  throw ForfeitError(Finish::crash, fmt::format("{} without giving {}{}{}", fate, awaited_,
                                                words.empty() ? "" : "; it last wrote: ", words));
}

void EngineLink::log(char direction, std::string_view text) const {
  if (!oversight_.log) return;
  for (const std::string_view line : split(text, '\n'))
    if (!line.empty()) oversight_.log(direction, line);
}

}  // namespace damier::arena
