#include "training/studies/matrix/zero_sum.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/support/error.hpp"

namespace damier::studies::matrix {
namespace {

// The same game with the players' seats exchanged.
Matrix from_the_other_side(const Matrix& payoffs) {
  Matrix turned(payoffs.front().size());
  for (const std::vector<double>& row : payoffs)
    for (std::size_t column = 0; column < row.size(); ++column) turned[column].push_back(-row[column]);
  return turned;
}

Strategy for_columns(const Matrix& payoffs, std::vector<double> chances) {
  double ceiling = -HUGE_VAL;
  for (const std::vector<double>& row : payoffs)
    ceiling = std::max(ceiling, std::inner_product(row.begin(), row.end(), chances.begin(), 0.0));
  return {std::move(chances), ceiling};
}

Solution for_both(const Matrix& payoffs, Strategy (*best_for_columns)(const Matrix&)) {
  Strategy rows = best_for_columns(from_the_other_side(payoffs));
  rows.secures = -rows.secures;
  return {rows, best_for_columns(payoffs)};
}

Strategy prudent_column(const Matrix& payoffs) {
  std::vector<double> worst = payoffs.front();
  for (const std::vector<double>& row : payoffs)
    for (std::size_t column = 0; column < row.size(); ++column) worst[column] = std::max(worst[column], row[column]);
  std::vector<double> chances(worst.size());
  chances[std::ranges::min_element(worst) - worst.begin()] = 1;
  return for_columns(payoffs, chances);
}

std::pair<double, double> least_and_range(const Matrix& payoffs) {
  double least = HUGE_VAL, greatest = -HUGE_VAL;
  for (const std::vector<double>& row : payoffs) {
    least = std::min(least, std::ranges::min(row));
    greatest = std::max(greatest, std::ranges::max(row));
  }
  return {least, greatest - least};
}

// Moving the payoffs into [1, 2] changes no strategy. The chances divided by their ceiling are then a packing, and
// the lowest ceiling is the greatest packing.
Strategy optimal_columns(const Matrix& payoffs) {
  const auto [least, range] = least_and_range(payoffs);
  Matrix positive = payoffs;
  for (std::vector<double>& row : positive)
    for (double& entry : row) entry = 1 + (entry - least) / range;
  std::vector<double> chances = greatest_packing(positive);
  for (double& chance : chances) chance = std::max(chance, 0.0);
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance /= total;
  return for_columns(payoffs, chances);
}

}  // namespace

Solution pure_solution(const Matrix& payoffs) { return for_both(payoffs, prudent_column); }

std::vector<Cell> saddle_points(const Matrix& payoffs) {
  const Solution pure = pure_solution(payoffs);
  if (pure.gap() != 0) return {};
  const Matrix turned = from_the_other_side(payoffs);
  std::vector<Cell> points;
  for (std::size_t row = 0; row < payoffs.size(); ++row) {
    if (std::ranges::min(payoffs[row]) != pure.rows.secures) continue;
    for (std::size_t column = 0; column < turned.size(); ++column)
      if (-std::ranges::min(turned[column]) == pure.columns.secures) points.push_back({row, column});
  }
  return points;
}

Solution mixed_solution(const Matrix& payoffs) {
  if (Solution pure = pure_solution(payoffs); pure.gap() == 0) return pure;
  Solution solution = for_both(payoffs, optimal_columns);
  const auto [least, range] = least_and_range(payoffs);
  if (!(solution.gap() <= 1e-7 * range + 1e-12 * std::abs(least))) {
    throw Error("rounding leaves the value anywhere from {} to {}: the payoffs differ too much in size",
                solution.rows.secures, solution.columns.secures);
  }
  return solution;
}

}  // namespace damier::studies::matrix
