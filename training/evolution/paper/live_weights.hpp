#pragma once

#include <vector>

#include "training/evolution/paper/paper_settings.hpp"

// A smaller network is the paper's with some weights held at zero. The others are live.
namespace damier {

// Their places, in rising order.
[[nodiscard]] std::vector<std::size_t> live_weights(const PaperSettings& settings);

// The smallest sizes under which every weight that is not zero is live. A network of zeros has the full size.
[[nodiscard]] PaperSettings sizes_of(const PaperNetwork& network);

}  // namespace damier
