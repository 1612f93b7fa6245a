#pragma once

#include <optional>
#include <span>

#include "engine/network/packed_network.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/cli/program.hpp"
#include "training/evolution/checkpoint.hpp"
#include "training/evolution/method/method.hpp"
#include "training/evolution/run_folder.hpp"

namespace damier {

// What the command line and the config file of `evolve` ask for.
class EvolveRequest {
 public:
  // Throws a UsageError for a fault in either.
  explicit EvolveRequest(Arguments arguments);

  Path out, from;
  int threads;
  bool resume = false;
  Seeds seeds;  // Empty without --seeds.

  // The same request for one of the seeds, in its own folder.
  [[nodiscard]] EvolveRequest for_seed(std::uint64_t seed) const;
  // One that goes on with this folder's run, and changes nothing of it.
  [[nodiscard]] EvolveRequest as_prepared() const;

  [[nodiscard]] bool gives_seed() const { return gives_seed_; }
  [[nodiscard]] std::optional<Preset> preset() const { return preset_; }

  // The settings of a new run. `inherited` are those that --from brings with it, unless others are asked for.
  [[nodiscard]] Settings new_settings(const std::optional<Settings>& inherited) const;
  // Those of a run that goes on. Only its limits and its measuring may change, and --minutes counts from now.
  [[nodiscard]] Settings resumed_settings(const Checkpoint& checkpoint) const;

 private:
  struct Parsed;
  [[nodiscard]] Parsed parse_onto(Settings settings) const;
  void add_own_flags(CommandLine& line, Path& config);

  std::vector<std::string> arguments_;
  std::string config_text_;
  std::optional<Preset> preset_;
  std::optional<std::uint64_t> seed_;  // It comes before any --seed.
  bool gives_seed_ = false;
};

int evolve_command(Arguments arguments);

// Plays generations from the checkpoint on, until the run is finished or Interrupted. The checkpoint follows.
// Only the root rank has a folder.
void run_generations(Method& method, const WorkerPool& pool, RunFolder* folder, Checkpoint& checkpoint);

// The checkpoint from which a request goes on. Neither function writes a file.
// Those that may be used, the fastest last.
using Kernels = std::span<const Kernel* const>;

// The state before the first generation. A seed that is added to others takes the settings of such a `sibling`.
[[nodiscard]] Checkpoint first_checkpoint(const EvolveRequest& request, Kernels kernels,
                                          const Checkpoint* sibling = nullptr);
[[nodiscard]] Checkpoint resumed_checkpoint(const EvolveRequest& request, Kernels kernels);

}  // namespace damier
