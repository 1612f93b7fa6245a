#include "training/evolution/strong/optimiser.hpp"

#include <algorithm>

namespace damier {
namespace {

static_assert(PhasePlaces::kSecondNodes == Layout::kSecond);

Example example_of(const TrainingSample& sample, const LabelMix& mix) {
  const auto ahead = [&](Squares kind) {
    return static_cast<float>((sample.own & kind).count() - (sample.other & kind).count());
  };
  Example example{sample.label(mix), ahead(~sample.kings), ahead(sample.kings), 1, {StrongNetwork::kInputs}};
  for_each_input(sample.view(),
                 [&](int input) { example.inputs[example.input_count++] = static_cast<std::uint8_t>(input); });
  return example;
}

}  // namespace

const LearningKernel& learning_kernel_for([[maybe_unused]] const Kernel& kernel) {
#ifdef __x86_64__
  if (&kernel != &kBaselineKernel) return kAvx2Learning;
#endif
  return kBaselineLearning;
}

Backpropagation::Backpropagation(const StrongShape& shape, const Kernel& kernel)
    : shape_(shape), layout_(shape), kernel_(learning_kernel_for(kernel)), by_pieces_(kSquareCount + 1) {}

double Backpropagation::run(std::span<const float> weights, std::span<const TrainingSample> batch, const LabelMix& mix,
                            std::span<float> gradient) {
  std::ranges::fill(gradient, 0.0F);
  for (std::vector<Example>& examples : by_pieces_) examples.clear();
  for (const TrainingSample& sample : batch)
    by_pieces_[sample.view().occupied().count()].push_back(example_of(sample, mix));

  const float share = 1 / static_cast<float>(batch.size());
  double squares = 0;
  for (int pieces = 0; pieces <= kSquareCount; ++pieces) {
    const int phase = shape_.phase_of(std::min(pieces, 2 * kMaxPiecesASide));
    const PhasePlaces places{layout_.nodes, layout_.second_weights(phase), layout_.second_biases(phase),
                             layout_.output_weights(phase), layout_.piece_count(phase)};
    for (std::span<const Example> left = by_pieces_[pieces]; !left.empty();) {
      const auto count = static_cast<int>(std::min<std::size_t>(left.size(), Pass::kMaxExamples));
      squares +=
          kernel_.backpropagate({weights.data(), gradient.data(), places, left.data(), count, kSharpness, share});
      left = left.subspan(count);
    }
  }
  return squares * share;
}

}  // namespace damier
