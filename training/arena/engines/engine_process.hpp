#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/support/system.hpp"
#include "training/arena/engines/child_process.hpp"
#include "training/arena/engines/termination.hpp"

namespace damier::arena {

inline constexpr std::size_t kMaxResponseBytes = 16 << 20;

// What the match gives each of its engines. Both are optional.
struct EngineHooks {
  std::function<bool()> is_aborted;
  // Gets each line with its direction: '>' to the engine, '<' from it, '!' from its standard error.
  std::function<void(char direction, std::string_view line)> log;
};

// Lines to and from an engine that cannot be trusted to read, to answer, to stop talking, or to stay alive.
// Each of those failures is a ForfeitError. A call may also throw Aborted.
class EngineProcess {
 public:
  EngineProcess(const ProcessConfig& command, EngineHooks hooks);
  // Says "quit" to an engine that has not failed, and gives it a moment before the kill.
  ~EngineProcess();
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;

  // Sends a request, whose response must end within `timeout`. What the engine has written before is dropped.
  void ask(std::string_view lines, std::string_view awaited, Milliseconds timeout);
  // The same for a request that is still under way, so nothing is dropped.
  void follow_up(std::string_view lines, std::string_view awaited, Milliseconds timeout);
  // The next line that is not blank. It is good until the next call. `while_waiting` is called many times a second.
  [[nodiscard]] std::string_view receive(const std::function<void()>& while_waiting = {});
  // Keeps what the engine has written for receive(), so that a full pipe does not halt it. It neither waits nor throws.
  void listen();
  // Since the request was sent.
  [[nodiscard]] Milliseconds elapsed() const { return since_asked_.elapsed(); }

 private:
  [[nodiscard]] std::optional<std::string_view> take_line();
  bool read_from(Descriptor& stream, std::string& text);
  void read_errors();
  void send(std::string_view bytes);
  void wait(bool to_write);
  [[noreturn]] void throw_crash();
  void log(char direction, std::string_view text) const;

  ChildProcess child_;
  EngineHooks hooks_;
  std::string received_;
  std::size_t taken_ = 0;     // Of `received_`.
  std::size_t searched_ = 0;  // There is no line end between `taken_` and here.
  std::string stderr_tail_;
  std::string awaited_;
  Milliseconds timeout_{};
  Stopwatch since_asked_;
  std::size_t response_bytes_ = 0;
  bool read_after_timeout_ = false;
  bool healthy_ = true;  // False once a call has thrown.
};

}  // namespace damier::arena
