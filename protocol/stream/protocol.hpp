#pragma once

#include <cstdint>
#include <string_view>

namespace damier {

class Connection;

// What a line means to a search that is under way. Ordinary lines wait until it is over.
enum class Signal : std::uint8_t { none, ping, stop, ponder_hit, quit };

// A text protocol. Its lines are executed one at a time, in order, on one thread; only a ping jumps the queue.
class Protocol {
 public:
  virtual ~Protocol() = default;

  // Called on the thread that reads, so it may look at the line alone.
  [[nodiscard]] virtual Signal signal_in(std::string_view line) const = 0;

  // Throws an Error to refuse the line. Stop, ponder-hit and quit never come here.
  virtual void execute(std::string_view line, Connection& connection) = 0;

  // Tells the client why a line was refused. Of a line that is too long it gets the beginning.
  virtual void refuse(std::string_view line, std::string_view cause, Connection& connection) = 0;
};

}  // namespace damier
