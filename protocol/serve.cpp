#include "protocol/serve.hpp"

#include "protocol/hub/hub.hpp"
#include "protocol/stream/connection.hpp"
#include "protocol/uci/uci.hpp"

namespace damier {

void serve(Engine& engine, std::streambuf& input, std::ostream& output) {
  std::optional<InputLine> first = read_line(input);
  if (!first) return;
  hub::Hub hub(engine);
  Uci uci(engine);
  Protocol& protocol = hub::is_greeting(first->text) ? static_cast<Protocol&>(hub) : uci;
  Connection(protocol, output).run(std::move(*first), input);
}

}  // namespace damier
