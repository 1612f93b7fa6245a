#pragma once

#include <vector>

#include "training/studies/matrix/linear_programme.hpp"

// A zero-sum game in normal form: an entry is what the column player pays the row player.
namespace damier::studies::matrix {

struct Cell {
  std::size_t row, column;
  bool operator==(const Cell&) const = default;
};

// A chance for each of a player's choices, and what that secures against any reply: a floor for the row player, a
// ceiling for the column player.
struct Strategy {
  std::vector<double> chances;
  double secures;
};

struct Solution {
  Strategy rows, columns;

  [[nodiscard]] double value() const { return (rows.secures + columns.secures) / 2; }
  // Zero, by von Neumann's theorem, but for rounding.
  [[nodiscard]] double gap() const { return columns.secures - rows.secures; }
};

// The most prudent single choice of each player. The gap is zero only at a saddle point.
[[nodiscard]] Solution pure_solution(const Matrix& payoffs);
// The entries that are the least of their row and the greatest of their column.
[[nodiscard]] std::vector<Cell> saddle_points(const Matrix& payoffs);
// Each player's strategy comes from a linear programme of its own, and what it secures from the matrix itself, so a
// small gap proves that both are optimal. Throws an Error if it is not small.
[[nodiscard]] Solution mixed_solution(const Matrix& payoffs);

}  // namespace damier::studies::matrix
