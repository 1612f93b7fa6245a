#pragma once

#include <span>

#include "engine/network/kernel_choice.hpp"
#include "training/learning/lesson.hpp"
#include "training/learning/real_network.hpp"

namespace damier {

// The settings of learning, which a child inherits with a change.
struct Habits {
  double learning_rate = 0.003;
  LabelMix mix;
};

// Gradient descent (Adam) on `count` lessons drawn at random. The network becomes the mean of its later steps, which
// is free of the noise of any one of them. Returns the mean squared error along those steps.
double learn(RealNetwork& network, std::span<const Lesson> lessons, std::size_t count, const Habits& habits,
             Random& random, const Kernel& kernel = chosen_kernel());

}  // namespace damier
