#pragma once

#include "training/run/experiment.hpp"
#include "training/run/run_folder.hpp"

namespace damier {

// Plays generations from the checkpoint on, until the run is finished or Interrupted. The checkpoint follows.
// Only the crew's leader has a folder.
void run_generations(Experiment& experiment, const Workshop& workshop, RunFolder* folder, Checkpoint& checkpoint);

}  // namespace damier
