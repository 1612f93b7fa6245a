#include "training/evolution/strong/migration.hpp"

#include <algorithm>

#include "training/evolution/strong/schedule.hpp"
#include "training/evolution/strong/state.hpp"

namespace damier {
namespace {

struct PlayerOfVersion2 {
  Lineage lineage;
  FloatNetwork network;
  double learning_rate = 0;
  LabelMix mix;
  double error = 0;

  static auto stored(auto& it) {
    return std::tie(it.lineage, it.network, it.learning_rate, it.mix.td_target, it.mix.result, it.error);
  }
};

}  // namespace

std::string migrate_strong_population(std::string_view population, const EarlierRun& run) {
  ByteReader reader(population);
  const auto players = reader.read<std::vector<PlayerOfVersion2>>();
  if (players.empty()) throw Error("damaged: its population is empty");
  StrongState state{.hyperparameters = {.mix = players.front().mix},
                    .average = players.front().network,
                    .last_player = number(run.last)};
  for (const PlayerOfVersion2& player : players) state.parents.push_back({player.lineage, {player.network}});
  reader.read(state.experience);
  reader.read(state.positions.first);
  state.positions.sizes = read_plain<std::uint64_t>(reader);
  if (state.positions.sizes.empty())
    state.positions = {.unsaved = read_plain<TrainingSample>(reader)};
  else
    (void)reader.read<std::uint64_t>();  // How many of them were in memory.
  if (reader.remaining() > 0) reader.read_finite(state.average.weights);
  reader.expect_end();
  if (run.had_source) {
    StrongNetwork network(state.average.shape);
    network.tuples = run.tuples;
    state.inherited = experience_of(network);
    state.experience += state.inherited;
  }
  state.tuples = TupleLearner(run.tuples, state.experience);
  return state.encode();
}

std::string strong_population_of(const NetworkFile& parent, PlayerId last) {
  if (!std::holds_alternative<StrongNetwork>(parent.network)) throw Error("damaged: its network is of another kind");
  StrongState state = StrongState::of(parent);
  state.parents.front().lineage.id = last;
  state.last_player = number(last);
  return state.encode();
}

}  // namespace damier
