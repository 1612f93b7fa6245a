#include "training/studies/matrix/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/support/error.hpp"

namespace damier::studies::matrix {
namespace {

using Vector = std::vector<double>;

// The least payoff of each row, and the greatest of each column.
std::pair<Vector, Vector> worst_cases(const Matrix& payoffs) {
  Vector floors, ceilings = payoffs.front();
  for (const Vector& row : payoffs) {
    floors.push_back(std::ranges::min(row));
    for (std::size_t column = 0; column < row.size(); ++column)
      ceilings[column] = std::max(ceilings[column], row[column]);
  }
  return {floors, ceilings};
}

// The strategies that play the choices in proportion to these weights.
Solution solution_of(const Matrix& payoffs, Vector rows, Vector columns) {
  for (Vector* const weights : {&rows, &columns}) {
    const double total = std::accumulate(weights->begin(), weights->end(), 0.0);
    for (double& weight : *weights) weight /= total;
  }
  Vector by_row(rows.size()), by_column(columns.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      by_row[row] += columns[column] * payoffs[row][column];
      by_column[column] += rows[row] * payoffs[row][column];
    }
  }
  return {{rows, std::ranges::min(by_column)}, {columns, std::ranges::max(by_row)}};
}

// The simplex method for the x >= 0 of the greatest sum with A x <= 1, where A is positive. Returns the dual solution,
// and then x. A row of the tableau holds those of A and of the identity, and then its bound; the last is the objective.
std::pair<Vector, Vector> simplex(const Matrix& a) {
  using Row = std::vector<long double>;
  constexpr long double kZero = 1e-16L, kMinPivot = 1e-13L, kSlack = 1e-12L;
  const std::size_t height = a.size(), width = a.front().size(), bound = width + height;
  std::vector<Row> tableau(height + 1, Row(bound + 1));
  std::vector<std::size_t> basis(height);
  for (std::size_t row = 0; row < height; ++row) {
    std::ranges::copy(a[row], tableau[row].begin());
    basis[row] = width + row;
    tableau[row][basis[row]] = tableau[row][bound] = 1;
  }
  Row& costs = tableau.back();
  std::fill_n(costs.begin(), width, -1);

  // A degenerate programme could cycle. The limit ends that, and the caller then finds a gap.
  for (std::size_t pivots = 0; pivots < 100 * bound; ++pivots) {
    const std::size_t entering = std::min_element(costs.begin(), costs.end() - 1) - costs.begin();
    // The slack settles a near tie in the ratio test in favour of the largest pivot, which is the most stable.
    const auto ratio = [&](const Row& row) {
      return row[entering] > kMinPivot ? (std::max(row[bound], 0.0L) + kSlack) / row[entering] : HUGE_VALL;
    };
    const auto leaving = std::ranges::min_element(tableau.begin(), tableau.end() - 1, {}, ratio);
    if (costs[entering] > -kZero || std::isinf(ratio(*leaving))) break;
    basis[leaving - tableau.begin()] = entering;
    (*leaving)[bound] = std::max((*leaving)[bound], 0.0L);
    const long double pivot = (*leaving)[entering];
    for (long double& entry : *leaving) entry /= pivot;
    for (Row& row : tableau) {
      const long double factor = &row == &*leaving ? 0 : row[entering];
      for (std::size_t column = 0; column <= bound; ++column) row[column] -= factor * (*leaving)[column];
    }
  }

  const auto rounded = [&](long double value) { return value < kZero ? 0.0 : static_cast<double>(value); };
  Vector dual(height), x(width);
  for (std::size_t row = 0; row < height; ++row) {
    dual[row] = rounded(costs[width + row]);
    if (basis[row] < width) x[basis[row]] = rounded(tableau[row][bound]);
  }
  return {dual, x};
}

}  // namespace

Solution pure_solution(const Matrix& payoffs) {
  const auto [floors, ceilings] = worst_cases(payoffs);
  Vector rows(floors.size()), columns(ceilings.size());
  rows[std::ranges::max_element(floors) - floors.begin()] = 1;
  columns[std::ranges::min_element(ceilings) - ceilings.begin()] = 1;
  return solution_of(payoffs, rows, columns);
}

std::vector<Cell> saddle_points(const Matrix& payoffs) {
  const auto [floors, ceilings] = worst_cases(payoffs);
  std::vector<Cell> points;
  for (std::size_t row = 0; row < floors.size(); ++row)
    for (std::size_t column = 0; column < ceilings.size(); ++column)
      if (floors[row] == ceilings[column]) points.push_back({row, column});
  return points;
}

// Moving the payoffs into [1, 2] changes no strategy. The column player's probabilities divided by their ceiling then
// satisfy A x <= 1, and the lowest ceiling gives the greatest sum. The row player's programme is the dual.
Solution mixed_solution(const Matrix& payoffs) {
  if (Solution pure = pure_solution(payoffs); pure.gap() == 0) return pure;
  const auto [floors, ceilings] = worst_cases(payoffs);
  const double min = std::ranges::min(floors), range = std::ranges::max(ceilings) - min;
  Matrix positive = payoffs;
  for (Vector& row : positive)
    for (double& entry : row) entry = 1 + (entry - min) / range;
  const auto [rows, columns] = simplex(positive);
  Solution solution = solution_of(payoffs, rows, columns);
  if (!(solution.gap() <= 1e-7 * range + 1e-12 * std::abs(min))) {
    throw Error("rounding leaves the value anywhere from {} to {}: the payoffs differ too much in size",
                solution.rows.guarantee, solution.columns.guarantee);
  }
  return solution;
}

}  // namespace damier::studies::matrix
