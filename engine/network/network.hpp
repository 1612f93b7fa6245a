#pragma once

#include <variant>

#include "engine/network/paper_network.hpp"
#include "engine/network/strong_network.hpp"

namespace damier {

using Network = std::variant<PaperNetwork, StrongNetwork>;

// What a network's output node sums before its tanh: the mover's lead, in men. It orders positions as the output does,
// and still tells them apart where tanh would round to 1.
using Lead = float;

}  // namespace damier
