// Under another name, Eigen's templates cannot be mistaken for those that were compiled for any processor.
#define Eigen EigenAvx2

#include "training/evolution/strong/kernels/descent.hpp"

namespace damier {

const LearningKernel kAvx2Learning{backpropagate, adam_step};

}  // namespace damier
