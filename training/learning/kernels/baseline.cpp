#include "training/learning/kernels/descent.hpp"

namespace damier {

const LearningKernel kBaselineLearning{backpropagate, descend};

}  // namespace damier
