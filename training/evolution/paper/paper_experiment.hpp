#pragma once

#include "training/evolution/experiment.hpp"

namespace damier {

// Chellapilla and Fogel's experiment.
[[nodiscard]] std::unique_ptr<Experiment> paper_experiment(const RunContext& context);
[[nodiscard]] std::vector<Member> paper_members(const Settings& settings, std::string_view population);

}  // namespace damier
