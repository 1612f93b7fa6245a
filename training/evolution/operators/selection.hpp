#pragma once

#include <span>
#include <vector>

#include "engine/support/random.hpp"
#include "training/evolution/operators/operators.hpp"

namespace damier::evolution {

// The indices from the fittest down. Of equals, the earlier comes first.
[[nodiscard]] std::vector<std::size_t> ranking(std::span<const double> fitness);

// The indices of the next parents, the fittest first. All selections but truncation draw with replacement, so a fit
// individual may fill several places and have that many more children.
[[nodiscard]] std::vector<std::size_t> survivors(std::span<const double> fitness, const Operators& operators,
                                                 Random random);

}  // namespace damier::evolution
