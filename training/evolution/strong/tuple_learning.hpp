#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/network/network.hpp"
#include "training/evolution/strong/training_data.hpp"

namespace damier {

struct TupleSettings {
  TupleShape shape;
  LabelMix mix;
  int epochs = 2;
  double learning_rate = 0.008;
  int threads = 1;               // They do not change the result.
  std::optional<NTuples> start;  // Tables to go on from. They have that shape, or fewer index bits.
};

// The mean squared errors of the expectations, on the samples that were held out.
struct TupleErrors {
  double before = 0, after = 0;
};

// Gives a network other n-tuples, which learn what its layers get wrong in these samples (boosting). The first
// hundredth of the samples, of which there must be one, is held out. `on_progress` is told the share that is done.
TupleErrors learn_tuples(StrongNetwork& network, std::vector<TrainingSample> samples, const TupleSettings& settings,
                         Random random, const std::function<void(double)>& on_progress = {});

}  // namespace damier
