#pragma once

#include "protocol/facade/engine.hpp"
#include "protocol/stream/dialect.hpp"

namespace damier {

// UCI's commands with checkers notation. UGI is the same with other greetings.
class Uci : public Dialect {
 public:
  explicit Uci(Engine& engine) : engine_(engine) {}

  [[nodiscard]] Signal signal_in(std::string_view line) const override;
  void execute(std::string_view line, Conversation& conversation) override;
  void refuse(std::string_view line, std::string_view cause, Conversation& conversation) override;

 private:
  Engine& engine_;
};

}  // namespace damier
