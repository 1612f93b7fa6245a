#pragma once

#include "training/run/experiment.hpp"

namespace damier {

// Chellapilla and Fogel's experiment.
[[nodiscard]] std::unique_ptr<Experiment> paper_experiment(const Workshop& workshop);

}  // namespace damier
