#pragma once

#include <memory>
#include <span>

#include "training/learning/lesson.hpp"
#include "training/learning/real_network.hpp"

namespace damier {

// Back-propagation through a strong network. The loss is the cross-entropy between a label and the network's
// expectation, both taken as chances of winning.
class Backpropagation {
 public:
  explicit Backpropagation(const StrongShape& shape);
  ~Backpropagation();

  // Sets `gradient` to that of the batch's mean loss, and returns the mean squared error of the expectations.
  // Weights outside a sub-board get a gradient too, which their limits then undo.
  double run(std::span<const float> weights, std::span<const Lesson> batch, const LabelMix& mix,
             std::span<float> gradient);

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

}  // namespace damier
