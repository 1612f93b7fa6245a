#pragma once

#include "training/evolution/experiment.hpp"

namespace damier {

// An evolution strategy: mirrored pairs of children play each other, and the parent moves towards the winners.
[[nodiscard]] std::unique_ptr<Experiment> es_experiment(const RunContext& context);
[[nodiscard]] std::vector<Member> es_members(const Settings& settings, std::string_view population);

}  // namespace damier
