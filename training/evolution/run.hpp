#pragma once

#include "training/evolution/experiment.hpp"
#include "training/evolution/run_folder.hpp"

namespace damier {

// Plays generations from the checkpoint on, until the run is finished or Interrupted. The checkpoint follows.
// Only the crew's leader has a folder.
void run_generations(Experiment& experiment, const RunContext& context, RunFolder* folder, Checkpoint& checkpoint);

}  // namespace damier
