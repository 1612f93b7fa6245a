#include "training/ratings/ratings.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <numbers>

namespace damier::ratings {
namespace {

// The fit works in strengths: a lead of 1 is odds of e to one.
constexpr double kEloOfUnitStrength = 400 / std::numbers::ln10;
// A longer step of Newton's method may overshoot where the likelihood is nearly flat.
constexpr double kMaxStep = 1, kConvergedStep = 1e-10;
constexpr int kMaxIterations = 1000;

// Of the log-likelihood, by the strengths of all players but the first.
struct Derivatives {
  Eigen::VectorXd gradient;
  Eigen::MatrixXd information;  // The negative of the Hessian.
  Eigen::MatrixXd gradient_covariance;
};

Derivatives derivatives_at(const Eigen::VectorXd& strengths, std::span<const Pairing> pairings) {
  const Eigen::Index others = strengths.size() - 1;
  const double prior_games = 1 / static_cast<double>(others);
  Eigen::VectorXd gradient = Eigen::VectorXd::Zero(strengths.size());
  Eigen::MatrixXd information = Eigen::MatrixXd::Zero(strengths.size(), strengths.size()), covariance = information;
  for (const Pairing& pairing : pairings) {
    const auto one = static_cast<Eigen::Index>(pairing.first), other = static_cast<Eigen::Index>(pairing.second);
    const double expected = 1 / (1 + std::exp(strengths[other] - strengths[one]));
    double games = 0, residuals = 0, squares = 0;
    const auto add_samples = [&](double count, double games_each, double points_each) {
      const double residual = points_each - games_each * expected;
      games += count * games_each;
      residuals += count * residual;
      squares += count * residual * residual;
    };
    for (int half_points = 0; half_points <= 4; ++half_points)
      add_samples(static_cast<double>(pairing.tally.pentanomial[half_points]), 2, half_points / 2.0);
    for (const double points : {0, 1}) add_samples(prior_games / 2, 1, points);

    const auto add_to = [&](Eigen::MatrixXd& matrix, double weight) {
      matrix(one, one) += weight;
      matrix(other, other) += weight;
      matrix(one, other) -= weight;
      matrix(other, one) -= weight;
    };
    gradient[one] += residuals;
    gradient[other] -= residuals;
    add_to(information, games * expected * (1 - expected));
    add_to(covariance, squares);
  }
  return {gradient.tail(others), information.bottomRightCorner(others, others),
          covariance.bottomRightCorner(others, others)};
}

}  // namespace

std::vector<Estimate> fit_ratings(std::size_t players, std::span<const Pairing> pairings) {
  const auto others = static_cast<Eigen::Index>(players) - 1;
  Eigen::VectorXd strengths = Eigen::VectorXd::Zero(others + 1);
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    const Derivatives derivatives = derivatives_at(strengths, pairings);
    const Eigen::VectorXd step = derivatives.information.ldlt().solve(derivatives.gradient);
    const double length = step.cwiseAbs().maxCoeff();
    if (length < kConvergedStep) break;
    strengths.tail(others) += step * std::min(1.0, kMaxStep / length);
  }

  const Derivatives derivatives = derivatives_at(strengths, pairings);
  const auto information = derivatives.information.ldlt();
  std::vector<Estimate> ratings{{0, 0, 0}};
  for (Eigen::Index other = 0; other < others; ++other) {
    const Eigen::VectorXd unit = Eigen::VectorXd::Unit(others, other), influence = information.solve(unit);
    const double variance = influence.dot(derivatives.gradient_covariance * influence);
    const double elo = kEloOfUnitStrength * strengths[other + 1];
    const double margin = kEloOfUnitStrength * kDeviationsFor95 * std::sqrt(variance);
    ratings.push_back({elo, elo - margin, elo + margin});
  }
  return ratings;
}

}  // namespace damier::ratings
