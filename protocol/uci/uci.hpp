#pragma once

#include "engine/engine.hpp"
#include "protocol/stream/protocol.hpp"

namespace damier {

// UCI's commands with checkers notation. UGI is the same with other greetings.
class Uci : public Protocol {
 public:
  explicit Uci(Engine& engine) : engine_(engine) {}

  [[nodiscard]] Signal signal_in(std::string_view line) const override;
  void execute(std::string_view line, Connection& connection) override;
  void refuse(std::string_view line, std::string_view cause, Connection& connection) override;

 private:
  Engine& engine_;
};

}  // namespace damier
