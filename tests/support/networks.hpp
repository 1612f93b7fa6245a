#pragma once

#include "engine/network/network.hpp"

namespace damier {

// The champion of the paper's run, whose weights are far larger than a founder's.
PaperNetwork evolved_paper_network();

// Integers all over their ranges, or with `extreme` only the largest either way.
StrongNetwork strewn_strong_network(const StrongShape& shape, Random random, bool extreme = false);

}  // namespace damier
