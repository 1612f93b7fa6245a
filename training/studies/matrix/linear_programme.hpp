#pragma once

#include <vector>

namespace damier::studies::matrix {

using Matrix = std::vector<std::vector<double>>;

// The x >= 0 of the greatest sum for which no entry of A x exceeds 1. A must be positive, so that there is one.
[[nodiscard]] std::vector<double> greatest_packing(const Matrix& a);

}  // namespace damier::studies::matrix
