#pragma once

#include "training/run/experiment.hpp"

namespace damier {

// Chellapilla and Fogel's experiment.
[[nodiscard]] std::unique_ptr<Experiment> paper_experiment(const Workshop& workshop);
[[nodiscard]] std::vector<Member> paper_members(const Settings& settings, std::string_view population);

}  // namespace damier
