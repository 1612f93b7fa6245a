#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <ostream>

#include "engine/engine.hpp"

namespace damier {

inline constexpr std::size_t kMaxLineBytes = 1 << 20;

struct InputLine {
  std::string text;       // Without its line end, or blanks at either end.
  bool too_long = false;  // If so, `text` is only its beginning; the rest was skipped, and never held.
};

// The next line that is not blank, or nothing at the end of input. LF and CR each end a line.
[[nodiscard]] std::optional<InputLine> read_line(std::streambuf& input);

[[nodiscard]] std::string_view first_word(std::string_view line);

class Connection;

// A text protocol. Its lines are executed one at a time, in order, on one thread; only a ping jumps the queue.
struct Protocol {
  // The commands that a running search must hear. Any other line waits until the search is over.
  std::string_view ping, stop, ponder_hit, quit;
  // Throws an Error to refuse the line. Stop, ponder-hit and quit never come here.
  std::function<void(std::string_view line, Connection&)> execute;
  // Tells the client of an error. `command` is that of the refused line, or empty if the engine found the fault.
  void (*report_error)(std::string_view command, std::string_view message, Connection&);
  // The line from its command on, for a protocol that allows other words before that.
  std::string_view (*from_command)(std::string_view line) = [](std::string_view line) { return line; };
};

// How a client wants a search to end.
enum class SearchMode : std::uint8_t {
  until_limit,       // At its limit, or when it is stopped. With no limit, the end of input stops it.
  until_stop,        // The answer is held back until it is stopped.
  until_ponder_hit,  // Likewise, but a ponder-hit starts its clock, and makes it a search until its limit.
  while_connected,   // As until_limit, but the end of input always stops it.
};

// Talks with one client. A second thread reads ahead, so that a search hears a stop or a ping at once.
class Connection {
 public:
  Connection(Protocol protocol, Engine& engine, std::ostream& output)
      : protocol_(std::move(protocol)), engine_(engine), output_(output) {}

  // Executes `first` and then the input, until quit or its end.
  void run(InputLine first, std::streambuf& input);

  // The rest is for the protocol, while it executes a line.
  [[nodiscard]] Engine& engine() const { return engine_; }
  void send(std::string_view line);
  // Reports what the engine has found wrong since the last call, such as a damaged endgame table.
  void report_faults();
  // Hears a stop, a ponder-hit and pings. `report` gets the search's last lines, and those before that are not too
  // early for anyone to read.
  [[nodiscard]] SearchResult search(const Limits& limits, SearchMode mode,
                                    const std::function<void(const SearchInfo&)>& report);
  // For other long work: answers pings, and says whether a stop has come. A quit does not count, because a script
  // expects the work to be finished before its closing quit.
  [[nodiscard]] bool was_stopped() { return poll().stop && !pending_.quit; }

 private:
  enum class Signal : std::uint8_t { none, ping, stop, ponder_hit, quit };
  struct QueuedLine {
    InputLine line;
    Signal signal;
  };
  // What the queued lines mean to the work under way.
  struct Pending {
    bool quit = false;
    bool stop = false, ponder_hit = false;
    bool input_blocked = false;  // No further line can come until the work is done.
  };

  [[nodiscard]] Signal signal_in(std::string_view line) const;
  void read_ahead(InputLine first, std::streambuf& input);
  [[nodiscard]] std::optional<QueuedLine> next_line();
  void execute(const InputLine& line);
  const Pending& poll();
  [[nodiscard]] bool is_full() const;

  const Protocol protocol_;
  Engine& engine_;
  std::ostream& output_;
  Pending pending_;

  std::mutex mutex_;  // For all below.
  std::condition_variable changed_;
  std::deque<QueuedLine> queue_;
  std::size_t queued_bytes_ = 0;
  bool input_ended_ = false;
  std::atomic<bool> queue_changed_ = false;
};

}  // namespace damier
