#include "training/learning/learning.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "training/crew/crew.hpp"
#include "training/learning/gradient.hpp"

namespace damier {
namespace {

constexpr std::size_t kBatch = 512;
constexpr float kMomentum = 0.9F, kVarianceMemory = 0.99F;
// Adam's first steps are as large as they are blind, so the rate rises over this many.
constexpr double kWarmUpSteps = 20;
// Added to every slope. It keeps the moments of an unused weight clear of the subnormal numbers, which are slow.
constexpr float kLeastSlope = 1e-15F;

}  // namespace

double learn(RealNetwork& network, std::span<const Lesson> lessons, std::size_t count, const Habits& habits,
             Random& random) {
  using Array = Eigen::ArrayXf;
  const std::size_t steps = lessons.empty() ? 0 : (count + kBatch - 1) / kBatch;
  if (steps == 0) return 0;
  const std::vector<float> limit_list = weight_limits(network.shape);
  const Eigen::Index size = std::ssize(limit_list);
  const Array limits = Eigen::Map<const Array>(limit_list.data(), size);
  Array weights = Eigen::Map<const Array>(network.weights.data(), size);
  Array gradient(size), velocity = Array::Zero(size), variance = Array::Zero(size), total = Array::Zero(size);

  Backpropagation backpropagation(network.shape);
  std::vector<Lesson> batch(kBatch);
  const std::size_t steps_left_out = steps / 3;
  double error = 0;
  for (std::size_t step = 1; step <= steps; ++step) {
    if (interrupted()) throw Interrupted{};
    for (Lesson& lesson : batch) lesson = random.pick(lessons);
    const double batch_error = backpropagation.run({weights.data(), limit_list.size()}, batch, habits.mix,
                                                   {gradient.data(), limit_list.size()});
    velocity = kMomentum * velocity + (1 - kMomentum) * (gradient + kLeastSlope);
    variance = kVarianceMemory * variance + (1 - kVarianceMemory) * (gradient.square() + kLeastSlope * kLeastSlope);
    const auto age = static_cast<double>(step);
    const double unbiased = std::sqrt(1 - std::pow(kVarianceMemory, age)) / (1 - std::pow(kMomentum, age));
    const auto rate = static_cast<float>(habits.learning_rate * unbiased * std::min(1.0, age / kWarmUpSteps));
    weights = (weights - rate * velocity / (variance.sqrt() + 1e-8F)).max(-limits).min(limits);
    if (step <= steps_left_out) continue;
    total += weights;
    error += batch_error;
  }
  const auto counted = static_cast<float>(steps - steps_left_out);
  Eigen::Map<Array>(network.weights.data(), size) = (total / counted).max(-limits).min(limits);
  return error / counted;
}

}  // namespace damier
