#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <ostream>

#include "engine/engine.hpp"
#include "protocol/stream/line_reader.hpp"
#include "protocol/stream/protocol.hpp"

namespace damier {

// How a client wants a search to end.
enum class SearchMode : std::uint8_t {
  until_limit,       // At its limit, or when it is stopped. With no limit, the end of input stops it.
  until_stop,        // The answer is held back until it is stopped.
  until_ponder_hit,  // Likewise, but a ponder-hit starts its clock, and makes it a search until its limit.
};

// Talks with one client. A second thread reads ahead, so that a search hears a stop or a ping at once.
class Connection {
 public:
  Connection(Protocol& protocol, std::ostream& output) : protocol_(protocol), output_(output) {}

  // Executes `first` and then the input, until quit or its end.
  void run(InputLine first, std::streambuf& input);

  // The rest is for the dialect, while it executes a line.
  void say(std::string_view line);
  // `observer` gives the callbacks that report; the conversation adds those that steer.
  [[nodiscard]] SearchResult search(Engine& engine, const Limits& limits, SearchMode patience, Observer observer);
  // For other long work: answers pings, and says whether a stop or quit has come.
  [[nodiscard]] bool wants_stop();
  // For work that a script expects to be finished before its closing quit.
  [[nodiscard]] bool wants_stop_but_not_quit();

 private:
  struct Waiting {
    InputLine line;
    Signal signal;
  };
  // What the lines that wait mean to the work under way.
  struct News {
    bool quit = false;
    bool stop = false, ponder_hit = false;
    bool no_more = false;  // No further line can come until the work is done.
  };

  void read_ahead(InputLine first, std::streambuf& input);
  [[nodiscard]] std::optional<Waiting> next_line();
  void execute(const InputLine& line);
  const News& listen();
  void wait_for_news();
  [[nodiscard]] bool is_full() const;

  Protocol& protocol_;
  std::ostream& output_;
  News news_;

  std::mutex mutex_;  // For all below.
  std::condition_variable changed_;
  std::deque<Waiting> waiting_;
  std::size_t waiting_bytes_ = 0;
  bool input_ended_ = false;
  std::atomic<bool> has_news_ = false;
};

}  // namespace damier
