#pragma once

#include "protocol/facade/engine.hpp"
#include "protocol/hub/line.hpp"
#include "protocol/stream/dialect.hpp"

namespace damier::hub {

// Whether a conversation that starts with this line is in Hub.
[[nodiscard]] bool is_greeting(std::string_view line);

// The engine's side of Hub, version 2.
class Hub : public Dialect {
 public:
  explicit Hub(Engine& engine) : engine_(engine) {}

  [[nodiscard]] Signal signal_in(std::string_view line) const override;
  void execute(std::string_view text, Conversation& conversation) override;
  void refuse(std::string_view line, std::string_view cause, Conversation& conversation) override;

 private:
  void go(const Line& line, Conversation& conversation);

  Engine& engine_;
  Limits level_{.move_time = Seconds(1)};
};

}  // namespace damier::hub
