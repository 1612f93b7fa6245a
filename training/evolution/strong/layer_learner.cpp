#include "training/evolution/strong/layer_learner.hpp"

#include <algorithm>
#include <cmath>

namespace damier {
namespace {

constexpr float kBeta1 = 0.9F, kBeta2 = 0.99F;
// The weight of the group lasso in the loss. The engine skips the first nodes that it turns off.
constexpr double kSparsity = 0.00002;
// Adam's first steps are as large as they are blind, so the rate rises over this many.
constexpr double kWarmUpSteps = 20;

// Weights that lie together: a matrix for Muon, or without columns for Adam.
struct Part {
  int start, size, columns;
};

std::vector<Part> parts_of(const Layout& layout) {
  std::vector<Part> parts;
  const auto add = [&](int start, int rows, int columns, int end) {
    parts.push_back({start, rows * columns, columns});
    parts.push_back({start + rows * columns, end - start - rows * columns});
  };
  add(0, 2 * layout.nodes, StrongNetwork::kInputs, layout.first_size());
  for (int phase = 0; phase < layout.phases; ++phase)
    add(layout.second_weights(phase), layout.nodes, Layout::kSecond, layout.second_weights(phase + 1));
  return parts;
}

}  // namespace

void LayerLearner::learn(const LearningTask& task, Random random) {
  std::vector<TrainingSample> batch(task.descent.batch_size);
  const std::size_t count = task.samples.size() == 0 ? 0 : (task.count + batch.size() - 1) / batch.size();
  if (count == 0) return;
  const std::vector<float> limits = weight_limits(network.shape);
  // A vector register that straddles two lines of the cache costs twice as much.
  HugePageVector<float> weights(network.weights.begin(), network.weights.end()), gradient(limits.size()),
      mean(limits.size());

  Backpropagation backpropagation(network.shape, task.kernel, task.threads);
  const LearningKernel& kernel = learning_kernel_for(task.kernel);
  const std::vector<Part> parts = parts_of(Layout(network.shape));
  const std::size_t left_out = count / 3;
  error = 0;
  for (std::size_t step = 1; step <= count; ++step) {
    if (interrupted()) throw Interrupted{};
    task.samples.draw(batch, random);
    const float weight_in_mean = step <= left_out ? 0 : 1 / static_cast<float>(count - left_out);
    error += weight_in_mean * backpropagation.run(weights, batch, task.mix, gradient, kSparsity);
    const auto age = static_cast<double>(++steps);
    const double unbiased = std::sqrt(1 - std::pow(kBeta2, age)) / (1 - std::pow(kBeta1, age));
    const double rate = task.descent.learning_rate * std::min(1.0, age / kWarmUpSteps);
    for (const auto& [start, size, columns] : parts) {
      const OptimiserStep of_part{.size = size,
                                  .weights = &weights[start],
                                  .first_moment = &first_moment[start],
                                  .second_moment = &second_moment[start],
                                  .mean = &mean[start],
                                  .gradient = &gradient[start],
                                  .limits = &limits[start],
                                  .rate = static_cast<float>(columns > 0 ? rate : rate * unbiased),
                                  .beta1 = kBeta1,
                                  .beta2 = kBeta2,
                                  .weight_in_mean = weight_in_mean,
                                  .decay = static_cast<float>(columns > 0 ? rate * task.descent.weight_decay : 0)};
      if (columns > 0)
        kernel.muon_step(of_part, columns);
      else
        kernel.adam_step(of_part);
    }
  }
  for (std::size_t place = 0; place < limits.size(); ++place)
    network.weights[place] = std::clamp(mean[place], -limits[place], limits[place]);
}

void blend(std::span<float> numbers, std::span<const float> others, float share) {
  for (std::size_t place = 0; place < numbers.size(); ++place)
    numbers[place] += share * (others[place] - numbers[place]);
}

void LayerLearner::blend(const LayerLearner& other, float share) {
  damier::blend(network.weights, other.network.weights, share);
  damier::blend(first_moment, other.first_moment, share);
  damier::blend(second_moment, other.second_moment, share);
}

void LayerLearner::write(ByteWriter& writer) const {
  writer.write(network);
  writer.write_all<float>(first_moment);
  writer.write_all<float>(second_moment);
  writer.write(steps);
  writer.write(error);
}

LayerLearner LayerLearner::read(ByteReader& reader) {
  LayerLearner learner{reader.read<FloatNetwork>()};
  reader.read_finite(learner.first_moment);
  reader.read_finite(learner.second_moment);
  reader.read(learner.steps);
  reader.read(learner.error);
  return learner;
}

}  // namespace damier
