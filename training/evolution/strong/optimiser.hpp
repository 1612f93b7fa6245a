#pragma once

#include <span>

#include "engine/network/packed_network.hpp"
#include "training/evolution/strong/real_network.hpp"
#include "training/evolution/strong/training_sample.hpp"

namespace damier {

// The settings of learning, which a child inherits with a change.
struct Hyperparameters {
  double learning_rate = 0.003;
  LabelMix mix;
};

// Gradient descent (Adam) on `count` lessons drawn at random. The network becomes the mean of its later steps, which
// is free of the noise of any one of them. Returns the mean squared error along those steps.
double learn(RealNetwork& network, std::span<const TrainingSample> lessons, std::size_t count,
             const Hyperparameters& habits, Random& random, const Kernel& kernel = chosen_kernel());

}  // namespace damier
