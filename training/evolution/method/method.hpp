#pragma once

#include "engine/network/packed_network.hpp"
#include "engine/storage/files.hpp"
#include "training/evolution/method/generation_record.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {

// A method of evolution, which is all that the loop of generations knows of a preset. It starts with random founders.
class Method {
 public:
  virtual ~Method() = default;

  // These two replace the founders: by one network, or by the saved population of another run of this preset. They
  // throw a UsageError if the settings cannot hold it.
  virtual void start_from(const NetworkFile& source) = 0;
  virtual void start_from(std::string_view population, const Path& folder) = 0;

  [[nodiscard]] virtual std::string save() const = 0;
  virtual void restore(std::string_view population) = 0;

  [[nodiscard]] virtual GenerationRecord play_generation(int number) = 0;
};

// What every method is given, beside its own settings.
struct RunContext {
  Random random;  // Made from the run's seed, and only ever forked.
  int sample_games;
  const Kernel& kernel;
  const WorkerPool& pool;
  Path folder;
};

// One of the parents of a saved population.
struct Member {
  PlayerId id;
  Network network;
};

// The files of a run folder.
struct RunPaths {
  Path folder;

  [[nodiscard]] Path best() const { return folder / "best.net"; }
  [[nodiscard]] Path checkpoint() const { return folder / "checkpoint"; }
  [[nodiscard]] Path settings() const { return folder / "settings.cfg"; }
  [[nodiscard]] Path log() const { return folder / "log.jsonl"; }
  [[nodiscard]] Path standings() const { return folder / "standings.jsonl"; }
  [[nodiscard]] Path games() const { return folder / "games.pdn"; }
  [[nodiscard]] Path champion(int generation) const {
    return folder / "champions" / fmt::format("{:06}.net", generation);
  }
  [[nodiscard]] Path positions(int generation) const {
    return folder / "positions" / fmt::format("{:06}.pos", generation);
  }
};

}  // namespace damier
