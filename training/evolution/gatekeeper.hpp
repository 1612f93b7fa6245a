#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/endgames/endgame_tables.hpp"
#include "training/evolution/method/method.hpp"
#include "training/games/wdl_fit.hpp"

namespace damier {

// What a run remembers for its gating.
struct GateState {
  std::string source;                 // The .net file that the run began with; empty if it began at random.
  std::vector<Tally> against_source;  // The latest champions' matches with it, the newest last.
  WdlSamples samples;

  static auto stored(auto& it) { return std::tie(it.source, it.against_source, it.samples); }
};

// Gating, as in AlphaGo Zero: a match decides whether a generation's champion becomes the run's best network. One
// generation gains far less than a match can show, so a champion passes unless it is shown to be weaker than the best
// one. But it has to be shown to be stronger than the network that the run began with.
class Gatekeeper {
 public:
  // `best` and `source` are .net files, or empty.
  Gatekeeper(const Kernel& kernel, const WorkerPool& pool, std::string_view best, std::string_view source);

  // Sets the record's `is_best`, and gives its champion a model of the chances that is fitted to these games.
  void judge(GenerationRecord& record, GateState& state, const Random& random);

  // Each of so many random openings, with both colours, as the first network's results.
  [[nodiscard]] Tally match(const PackedNetwork& network, const PackedNetwork& opponent, const GatingMatch& size,
                            const Random& random, WdlSamples* samples = nullptr) const;

 private:
  const Kernel& kernel_;
  const WorkerPool& pool_;
  EndgameTables tables_;
  std::optional<PackedNetwork> source_, best_;  // The latter is empty until a champion has become the best network.
  WdlModel best_chances_;
};

}  // namespace damier
