#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/support/system.hpp"
#include "training/arena/engines/child_process.hpp"

namespace damier::arena {

inline constexpr std::size_t kMaxBytesAnExchange = 16 << 20;

// How the match keeps in touch with one of its engines. Both are optional.
struct Oversight {
  std::function<bool()> is_abandoned;
  // Gets each line with its direction: '>' to the engine, '<' from it, '!' from its standard error.
  std::function<void(char direction, std::string_view line)> log;
};

// Lines to and from an engine that cannot be trusted to read, to answer, to stop talking, or to stay alive.
// Each of those failures is a ForfeitError. A call may also throw Abandoned.
class EngineLink {
 public:
  EngineLink(const Launch& launch, Oversight oversight);
  // Says "quit" to an engine that has behaved, and gives it a moment before the kill.
  ~EngineLink();
  EngineLink(const EngineLink&) = delete;
  EngineLink& operator=(const EngineLink&) = delete;

  // Opens an exchange, which must end within `patience`. What the engine has said unasked is dropped.
  void ask(std::string_view lines, std::string_view awaited, Milliseconds patience);
  // The next line that is not blank. It is good until the next call.
  [[nodiscard]] std::string_view receive();
  // Since the question was sent.
  [[nodiscard]] Milliseconds elapsed() const { return since_asked_.elapsed(); }

 private:
  [[nodiscard]] std::optional<std::string_view> take_line();
  bool read_from(Descriptor& stream, std::string& text);
  void read_errors();
  void send(std::string_view bytes);
  void wait(bool to_write);
  [[noreturn]] void report_end();
  void log(char direction, std::string_view text) const;

  ChildProcess child_;
  Oversight oversight_;
  std::string heard_;
  std::size_t taken_ = 0;     // Of `heard_`.
  std::size_t searched_ = 0;  // So far there is no line end after that.
  std::string last_errors_;
  std::string awaited_;
  Milliseconds patience_{};
  Stopwatch since_asked_;
  std::size_t bytes_in_exchange_ = 0;
  bool had_last_word_ = false;
  bool in_order_ = true;  // False once a call has thrown.
};

}  // namespace damier::arena
