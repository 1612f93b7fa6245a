// Under another name, Eigen's templates cannot be mistaken for those that were compiled with its fast arithmetic.
#define Eigen EigenBaseline

#include "training/evolution/strong/kernels/backpropagation.hpp"
#include "training/evolution/strong/kernels/steps.hpp"

namespace damier {

const LearningKernel kBaselineLearning{backpropagate, adam_step, muon_step};

}  // namespace damier
