// Under another name, Eigen's templates cannot be mistaken for those that were compiled with its fast arithmetic.
#define Eigen EigenBaseline

#include "training/evolution/strong/kernels/descent.hpp"

namespace damier {

const LearningKernel kBaselineLearning{backpropagate, adam_step};

}  // namespace damier
