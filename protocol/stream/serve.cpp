#include "protocol/stream/serve.hpp"

#include "protocol/hub/hub.hpp"
#include "protocol/stream/conversation.hpp"
#include "protocol/uci/uci.hpp"

namespace damier {

void serve(Engine& engine, std::streambuf& input, std::ostream& output) {
  std::optional<InputLine> first = read_line(input);
  if (!first) return;
  hub::Hub hub(engine);
  Uci uci(engine);
  Dialect& dialect = hub::is_greeting(first->text) ? static_cast<Dialect&>(hub) : uci;
  Conversation(dialect, output).run(std::move(*first), input);
}

}  // namespace damier
