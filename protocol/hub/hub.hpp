#pragma once

#include "engine/engine.hpp"
#include "protocol/hub/line.hpp"
#include "protocol/stream/protocol.hpp"

namespace damier::hub {

// Whether a conversation that starts with this line is in Hub.
[[nodiscard]] bool is_greeting(std::string_view line);

// The engine's side of Hub, version 2.
class Hub : public Protocol {
 public:
  explicit Hub(Engine& engine) : engine_(engine) {}

  [[nodiscard]] Signal signal_in(std::string_view line) const override;
  void execute(std::string_view text, Connection& connection) override;
  void refuse(std::string_view line, std::string_view cause, Connection& connection) override;

 private:
  void go(const Line& line, Connection& connection);

  Engine& engine_;
  Limits level_{.move_time = Seconds(1)};
};

}  // namespace damier::hub
