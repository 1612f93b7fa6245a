#include "protocol/serve.hpp"

#include <algorithm>
#include <array>

#include "protocol/hub/hub.hpp"
#include "protocol/uci/uci.hpp"

namespace damier {
namespace {

struct KnownProtocol {
  std::string_view greeting;  // The command with which a client starts.
  Protocol (*make)();
};

// To add a protocol, give it a folder and a row here. The first one also serves a client that sends no greeting.
constexpr std::array kProtocols{
    KnownProtocol{"uci", uci_protocol},
    KnownProtocol{"hub", hub::protocol},
};

}  // namespace

void serve(Engine& engine, std::streambuf& input, std::ostream& output) {
  std::optional<InputLine> first = read_line(input);
  if (!first) return;
  const auto* known = std::ranges::find(kProtocols, first_word(first->text), &KnownProtocol::greeting);
  if (known == kProtocols.end()) known = kProtocols.begin();
  Connection(known->make(), engine, output).run(std::move(*first), input);
}

}  // namespace damier
