#include "training/evolution/strong/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/support/huge_pages.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {
namespace {

constexpr float kBeta1 = 0.9F, kBeta2 = 0.99F;
// Adam's first steps are as large as they are blind, so the rate rises over this many.
constexpr double kWarmUpSteps = 20;

// A vector register that straddles two lines of the cache costs twice as much.
using Numbers = HugePageVector<float>;

// Weights that lie together: a matrix for Muon, or without columns for Adam.
struct Part {
  int start, size, columns;
};

// Muon takes the weights of both layers, and leaves the biases and the output to Adam.
std::vector<Part> parts_of(const Layout& layout, Optimiser optimiser) {
  if (optimiser == Optimiser::adam) return {{0, layout.size()}};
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

double learn(FloatNetwork& network, std::span<const TrainingSample> samples, std::size_t count,
             const Hyperparameters& hyperparameters, Random& random, const Kernel& kernel, int threads,
             const TupleEvaluator* tuples) {
  std::vector<TrainingSample> batch(hyperparameters.batch_size);
  const std::size_t steps = samples.empty() ? 0 : (count + batch.size() - 1) / batch.size();
  if (steps == 0) return 0;
  const std::vector<float> limits = weight_limits(network.shape);
  const std::size_t size = limits.size();
  Numbers weights(network.weights.begin(), network.weights.end());
  Numbers gradient(size), first_moment(size), second_moment(size), mean(size);

  Backpropagation backpropagation(network.shape, kernel, threads, tuples);
  const LearningKernel& learning = learning_kernel_for(kernel);
  const std::vector<Part> parts = parts_of(Layout(network.shape), hyperparameters.optimiser);
  const std::size_t steps_left_out = steps / 3;
  double error = 0;
  for (std::size_t step = 1; step <= steps; ++step) {
    if (interrupted()) throw Interrupted{};
    for (TrainingSample& sample : batch) sample = random.pick(samples);
    const float weight_in_mean = step <= steps_left_out ? 0 : 1 / static_cast<float>(steps - steps_left_out);
    error +=
        weight_in_mean * backpropagation.run(weights, batch, hyperparameters.mix, gradient, hyperparameters.sparsity);
    const auto age = static_cast<double>(step);
    const double unbiased = std::sqrt(1 - std::pow(kBeta2, age)) / (1 - std::pow(kBeta1, age));
    const double rate = hyperparameters.learning_rate * std::min(1.0, age / kWarmUpSteps);
    for (const auto& [start, part_size, columns] : parts) {
      const OptimiserStep of_part{.size = part_size,
                                  .weights = &weights[start],
                                  .first_moment = &first_moment[start],
                                  .second_moment = &second_moment[start],
                                  .mean = &mean[start],
                                  .gradient = &gradient[start],
                                  .limits = &limits[start],
                                  .rate = static_cast<float>(columns > 0 ? rate : rate * unbiased),
                                  .beta1 = kBeta1,
                                  .beta2 = kBeta2,
                                  .weight_in_mean = weight_in_mean};
      if (columns > 0)
        learning.muon_step(of_part, columns);
      else
        learning.adam_step(of_part);
    }
  }
  for (std::size_t place = 0; place < size; ++place)
    network.weights[place] = std::clamp(mean[place], -limits[place], limits[place]);
  return error;
}

namespace {

static_assert(PhasePlaces::kSecondNodes == Layout::kSecond && Example::kInputs == StrongNetwork::kInputs + 1);

Example example_of(const TrainingSample& sample, const LabelMix& mix, const TupleEvaluator* tuples) {
  const auto ahead = [&](Squares kind) {
    return static_cast<float>((sample.own & kind).count() - (sample.other & kind).count());
  };
  Example example{sample.label(mix), ahead(~sample.kings), ahead(sample.kings),
                  tuples != nullptr ? tuples->lead(sample.view()) : 0};
  for_each_input(sample.view(),
                 [&](int input) { example.inputs[example.input_count++] = static_cast<std::uint8_t>(input); });
  return example;
}

}  // namespace

const LearningKernel& learning_kernel_for([[maybe_unused]] const Kernel& kernel) {
#ifdef __x86_64__
  if (&kernel == &kAvx2Kernel) return kAvx2Learning;
  if (&kernel != &kBaselineKernel) return kAvx512Learning;
#endif
  return kBaselineLearning;
}

Backpropagation::Backpropagation(const StrongShape& shape, const Kernel& kernel, int threads,
                                 const TupleEvaluator* tuples)
    : shape_(shape),
      layout_(shape),
      kernel_(learning_kernel_for(kernel)),
      threads_(threads),
      tuples_(tuples),
      by_pieces_(kSquareCount + 1) {}

void Backpropagation::fill_chunks(std::span<const TrainingSample> batch, const LabelMix& mix) {
  for (std::vector<Example>& examples : by_pieces_) examples.clear();
  for (const TrainingSample& sample : batch)
    by_pieces_[sample.view().occupied().count()].push_back(example_of(sample, mix, tuples_));

  chunks_.clear();
  for (int pieces = 0; pieces <= kSquareCount; ++pieces) {
    const int phase = shape_.phase_of(std::min(pieces, 2 * kMaxPiecesASide));
    const PhasePlaces places{layout_.second_weights(phase), layout_.second_biases(phase), layout_.output_weights(phase),
                             layout_.piece_count(phase)};
    for (const Example& example : by_pieces_[pieces]) {
      if (chunks_.empty() || chunks_.back().count == Chunk::kExamples ||
          chunks_.back().places.second_weights != places.second_weights)
        chunks_.push_back({places});
      chunks_.back().examples[chunks_.back().count++] = example;
    }
  }
}

double Backpropagation::run(std::span<const float> weights, std::span<const TrainingSample> batch, const LabelMix& mix,
                            std::span<float> gradient, double sparsity) {
  fill_chunks(batch, mix);
  const std::size_t passes = std::max<std::size_t>(1, (batch.size() + Pass::kMaxExamples - 1) / Pass::kMaxExamples);
  if (later_gradients_.size() != passes - 1) later_gradients_.assign(passes - 1, Numbers(gradient.size()));
  std::vector<double> squares(passes);
  const float share = 1 / static_cast<float>(batch.size());
  parallel_for(passes, threads_, [&](std::size_t pass, int /*worker*/) {
    const std::span<float> its_gradient = pass == 0 ? gradient : later_gradients_[pass - 1];
    std::ranges::fill(its_gradient, 0.0F);
    const std::size_t first = chunks_.size() * pass / passes, end = chunks_.size() * (pass + 1) / passes;
    squares[pass] =
        kernel_.backpropagate({weights.data(), its_gradient.data(), layout_.nodes, chunks_.data() + first,
                               static_cast<int>(end - first), kSharpness, share, static_cast<float>(sparsity)});
  });
  for (const Numbers& later : later_gradients_) std::ranges::transform(gradient, later, gradient.begin(), std::plus{});
  return std::accumulate(squares.begin(), squares.end(), 0.0) * share;
}

}  // namespace damier
