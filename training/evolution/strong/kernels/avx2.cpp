// Under another name, Eigen's templates cannot be mistaken for those that were compiled for any processor.
#define Eigen EigenAvx2

#include "training/evolution/strong/kernels/backpropagation.hpp"
#include "training/evolution/strong/kernels/steps.hpp"

namespace damier {

const LearningKernel kAvx2Learning{backpropagate, adam_step, muon_step};

}  // namespace damier
