// Under another name, Eigen's templates cannot be mistaken for those that were compiled for any processor.
#define Eigen EigenAvx512

#include "training/evolution/strong/kernels/backpropagation.hpp"
#include "training/evolution/strong/kernels/steps.hpp"

namespace damier {

const LearningKernel kAvx512Learning{backpropagate, adam_step, muon_step};

}  // namespace damier
