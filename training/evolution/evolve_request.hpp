#pragma once

#include "protocol/cli/program.hpp"
#include "training/evolution/checkpoint.hpp"
#include "training/evolution/run_folder.hpp"

namespace damier {

// What the command line and the config file of `evolve` ask for.
struct EvolveRequest {
  Path out, from;
  int threads = 1;
  bool resume = false;
  Seeds seeds;  // Empty without --seeds.
  Facts given;  // The settings that they name.

  // Throws a UsageError for a fault in either.
  [[nodiscard]] static EvolveRequest parse(Arguments arguments);

  [[nodiscard]] bool gives(std::string_view flag) const;

  // The same request for one of the seeds, in its own folder.
  [[nodiscard]] EvolveRequest for_seed(std::uint64_t seed) const;

  // The settings of a new run: those that are given, or else those that it inherits, or else the defaults.
  [[nodiscard]] Settings new_settings(Facts inherited = {}) const;
  // Those of a run that goes on. Only its limits and its measuring may change, and --minutes counts from now.
  [[nodiscard]] Settings resumed_settings(const Checkpoint& checkpoint) const;
};

}  // namespace damier
