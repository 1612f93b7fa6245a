#include "training/evolution/strong/optimiser.hpp"

#include <algorithm>
#include <boost/align/aligned_allocator.hpp>
#include <cmath>

#include "training/evolution/strong/backpropagation.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {
namespace {

constexpr std::size_t kBatch = 1024;
constexpr float kMomentum = 0.9F, kVarianceMemory = 0.99F;
// Adam's first steps are as large as they are blind, so the rate rises over this many.
constexpr double kWarmUpSteps = 20;

// A vector register that straddles two lines of the cache costs twice as much.
using Numbers = std::vector<float, boost::alignment::aligned_allocator<float, 64>>;

}  // namespace

double learn(RealNetwork& network, std::span<const TrainingSample> lessons, std::size_t count,
             const Hyperparameters& habits, Random& random, const Kernel& kernel) {
  const std::size_t steps = lessons.empty() ? 0 : (count + kBatch - 1) / kBatch;
  if (steps == 0) return 0;
  const std::vector<float> limits = weight_limits(network.shape);
  const std::size_t size = limits.size();
  Numbers weights(network.weights.begin(), network.weights.end());
  Numbers gradient(size), velocity(size), variance(size), mean(size);

  Backpropagation backpropagation(network.shape, kernel);
  std::vector<TrainingSample> batch(kBatch);
  const std::size_t steps_left_out = steps / 3;
  double error = 0;
  for (std::size_t step = 1; step <= steps; ++step) {
    if (interrupted()) throw Interrupted{};
    for (TrainingSample& lesson : batch) lesson = random.pick(lessons);
    const float weight_in_mean = step <= steps_left_out ? 0 : 1 / static_cast<float>(steps - steps_left_out);
    error += weight_in_mean * backpropagation.run(weights, batch, habits.mix, gradient);
    const auto age = static_cast<double>(step);
    const double unbiased = std::sqrt(1 - std::pow(kVarianceMemory, age)) / (1 - std::pow(kMomentum, age));
    const auto rate = static_cast<float>(habits.learning_rate * unbiased * std::min(1.0, age / kWarmUpSteps));
    learning_kernel_for(kernel).descend({.size = static_cast<int>(size),
                                         .weights = weights.data(),
                                         .velocity = velocity.data(),
                                         .variance = variance.data(),
                                         .mean = mean.data(),
                                         .gradient = gradient.data(),
                                         .limits = limits.data(),
                                         .rate = rate,
                                         .momentum = kMomentum,
                                         .variance_memory = kVarianceMemory,
                                         .weight_in_mean = weight_in_mean});
  }
  for (std::size_t place = 0; place < size; ++place)
    network.weights[place] = std::clamp(mean[place], -limits[place], limits[place]);
  return error;
}

}  // namespace damier
