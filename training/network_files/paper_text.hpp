#pragma once

#include "engine/network/network.hpp"

namespace damier {

// A paper network as text: the king's value, then the weights in their order. It is written a number a line, each with
// the fewest digits that read back exactly. Any white space may separate them; an Error says which one is at fault.
[[nodiscard]] std::string to_text(const PaperNetwork& network);
[[nodiscard]] PaperNetwork parse_paper_network(std::string_view text);

}  // namespace damier
