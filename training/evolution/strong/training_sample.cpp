#include "training/evolution/strong/training_sample.hpp"

#include <cmath>

namespace damier {

float expectation_of(Score score) { return std::tanh(kSharpness * static_cast<float>(score) / 100); }

float TrainingSample::label(const LabelMix& mix) const {
  const double searched = expectation_of(score);
  if (is_decisive(score)) return static_cast<float>(searched);
  const double before_result = std::lerp(searched, outlook / 127.0, mix.outlook);
  return static_cast<float>(std::lerp(before_result, static_cast<double>(result), mix.result));
}

}  // namespace damier
