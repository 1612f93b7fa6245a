#pragma once

#include <cmath>
#include <span>

namespace damier {

// Zeros are left out, as they stand for the weights that a smaller network lacks.
[[nodiscard]] inline double root_mean_square(std::span<const float> values) {
  double squares = 0, count = 0;
  for (const double value : values) {
    squares += value * value;
    count += value != 0 ? 1 : 0;
  }
  return count > 0 ? std::sqrt(squares / count) : 0;
}

}  // namespace damier
