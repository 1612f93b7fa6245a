#pragma once

#include "engine/network/network.hpp"
#include "training/networks/npy.hpp"

namespace damier {

// A network's layers as dense arrays of real numbers, with zeros for the squares that a node does not see.
[[nodiscard]] NpyRecord arrays_of(const Network& network);

}  // namespace damier
