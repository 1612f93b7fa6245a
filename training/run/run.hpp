#pragma once

#include "training/run/experiment.hpp"
#include "training/run/run_folder.hpp"

namespace damier {

// Plays generations from the checkpoint on, until the run is finished or Ctrl-C stops it. The checkpoint follows.
void run_generations(Experiment& experiment, RunFolder& folder, Checkpoint& checkpoint);

}  // namespace damier
