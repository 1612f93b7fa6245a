#pragma once

#include <memory>

#include "training/evolution/method/generation_record.hpp"
#include "training/evolution/settings.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {

// A population that evolves by the rules of one preset. It starts as random founders.
class Experiment {
 public:
  virtual ~Experiment() = default;

  // These two replace the founders: by one network, or by the saved population of another run of this preset.
  virtual void found_on(const NetworkFile& file) = 0;
  virtual void found_on(std::string_view population, const Path& folder) = 0;

  [[nodiscard]] virtual std::string save() const = 0;
  virtual void restore(std::string_view population) = 0;

  [[nodiscard]] virtual GenerationRecord play_generation(int number) = 0;
};

// What an experiment works with.
struct RunContext {
  Settings settings;
  const Kernel& kernel;
  const WorkerPool& pool;
  Path folder;
};

// One of the parents of a saved population.
struct Member {
  PlayerId id;
  Network network;
};

// What the run's preset makes of these.
[[nodiscard]] std::unique_ptr<Experiment> experiment_in(const RunContext& context);
[[nodiscard]] std::vector<Member> members_of(const Settings& settings, std::string_view population);

}  // namespace damier
