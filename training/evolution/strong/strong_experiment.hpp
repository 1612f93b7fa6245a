#pragma once

#include "training/evolution/experiment.hpp"

namespace damier {

// Evolution whose offspring also learn, by gradient descent on the population's own games.
[[nodiscard]] std::unique_ptr<Experiment> strong_experiment(const RunContext& context);
[[nodiscard]] std::vector<Member> strong_members(const Settings& settings, std::string_view population);

}  // namespace damier
