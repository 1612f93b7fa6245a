#pragma once

#include <string>
#include <string_view>

#include "engine/network/network.hpp"

// The text form of a paper network: the king's value, then the weights in their order.
namespace damier {

// A number a line, each with the fewest digits that read back exactly.
[[nodiscard]] std::string to_text(const PaperNetwork& network);

// Any white space may separate the numbers. Throws an Error that says which one is at fault.
[[nodiscard]] PaperNetwork parse_paper_network(std::string_view text);

}  // namespace damier
