#pragma once

#include "engine/network/paper_network.hpp"
#include "engine/rules/position.hpp"

namespace damier {

// The forward pass as the paper writes it, in doubles: the plain twin of every kernel. For the side to move.
[[nodiscard]] double reference_output(const PaperNetwork& network, const Position& position);

}  // namespace damier
