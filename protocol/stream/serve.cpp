#include "protocol/stream/serve.hpp"

#include "protocol/stream/conversation.hpp"
#include "protocol/uci/uci.hpp"

namespace damier {

void serve(Engine& engine, std::streambuf& input, std::ostream& output) {
  std::optional<InputLine> first = read_line(input);
  if (!first) return;
  Uci uci(engine);
  Conversation(uci, output).run(std::move(*first), input);
}

}  // namespace damier
