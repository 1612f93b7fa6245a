#include "training/evolution/checkpoint.hpp"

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

StrongState state_of_strong_run(const Checkpoint& checkpoint, const NTuples& tuples) {
  ByteReader reader(checkpoint.population);
  const auto players = reader.read<std::vector<PlayerOfVersion2>>();
  if (players.empty()) throw Error("damaged: its population is empty");
  StrongState state{.hyperparameters = {.mix = players.front().mix}, .average = players.front().network};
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
  // With a source, the run's own positions are not all that its network has learned from.
  if (!checkpoint.source.empty()) {
    StrongNetwork network(state.average.shape);
    network.tuples = tuples;
    state.inherited = experience_of(network);
    state.experience += state.inherited;
  }
  state.tuples = TupleLearner(tuples, state.experience);
  return state;
}

StrongState state_of_es_run(const Checkpoint& checkpoint) {
  const NetworkFile parent = decode_network(ByteReader(checkpoint.population).read_text());
  if (!std::holds_alternative<StrongNetwork>(parent.network)) throw Error("damaged: its network is of another kind");
  return StrongState::of(parent);
}

// The champions of a run with --backfitting are incomplete without the n-tuples of another file.
NTuples lent_tuples(const Facts& facts) try {
  if (value_of("backfitting", facts) != "on") return {};
  const NetworkFile lender = load_network(path_from(value_of("n-tuples", facts)));
  const auto* const network = std::get_if<StrongNetwork>(&lender.network);
  return network != nullptr ? network->tuples : NTuples();
} catch (const Error&) {
  return {};  // The run must still open. Its --n-tuples is then among the settings that it has lost.
}

// In versions 1 and 2 a strong run has a setting for each part of its schedule, and an `es` run may hold the strong
// network's layers. Both go on as runs of the strong preset, whose champions have to beat their last one.
void migrate(Facts& facts, Checkpoint& checkpoint) {
  facts = with_current_names(std::move(facts));
  const bool was_strong = value_of("preset", facts) == "strong";
  if (!was_strong && value_of("network", facts) != "strong") {
    std::erase_if(facts, [](const KeyValue& fact) { return fact.name == "sub-boards" || fact.name == "phases"; });
    return;
  }
  const auto count_of = [&](const char* name) {
    return static_cast<std::uint64_t>(to_integer(value_of(name, facts)).value_or(1));
  };
  const NTuples tuples = lent_tuples(facts);
  StrongState state = was_strong ? state_of_strong_run(checkpoint, tuples) : state_of_es_run(checkpoint);
  state.last_player = count_of("parents") + checkpoint.generation * count_of("offspring");
  if (!was_strong) state.parents.front().lineage.id = PlayerId{state.last_player};
  checkpoint.population = state.encode();
  if (!checkpoint.best.empty() && !tuples.weights.empty()) {
    NetworkFile best = decode_network(checkpoint.best);
    if (auto* const network = std::get_if<StrongNetwork>(&best.network)) network->tuples = tuples;
    checkpoint.best = encode_network(best);
  }
  checkpoint.gate.source = checkpoint.best;

  std::erase_if(facts, [&](const KeyValue& fact) {
    constexpr std::array<std::string_view, 7> kKept{"seed",   "generations",   "minutes",     "sub-boards",
                                                    "phases", "max-positions", "endgame-path"};
    if (is_measuring(fact.name) || std::ranges::count(kKept, fact.name) > 0) return false;
    if (fact.name != "preset" && (fact.name != "n-tuples" || tuples.weights.empty()))
      checkpoint.lost_settings.push_back(fact.name);
    return true;
  });
  if (value_of("generations", facts) == "0" && value_of("minutes", facts) == "0") facts.push_back({"generations", "1"});
}

Checkpoint checkpoint_in(const Unsealed& file) {
  ByteReader reader(file.contents);
  Facts facts = read_facts(reader);
  Checkpoint checkpoint;
  reader.read(checkpoint);
  if (file.version >= 2) reader.read(checkpoint.source_checksum);
  if (file.version >= 3)
    reader.read(checkpoint.gate);
  else
    migrate(facts, checkpoint);
  reader.expect_end();
  if (checkpoint.generation < 0) throw Error("damaged: its generation is {}", checkpoint.generation);
  try {
    checkpoint.settings = Settings::of(facts);
    checkpoint.settings.check();
  } catch (const Error& error) {
    throw Error("its settings are unknown to this program: {}", error.what());
  }
  return checkpoint;
}

}  // namespace

Facts with_current_names(Facts facts) {
  for (KeyValue& fact : facts)
    if (fact.name.starts_with("most-")) fact.name.replace(0, 4, "max");
  return facts;
}

bool Checkpoint::is_finished() const {
  const std::optional<double> target = settings.target_fitness();
  return generation > 0 && (progress() >= 1 || (target && champion_points >= *target));
}

double Checkpoint::progress() const {
  const auto share = [](double used, double limit) { return limit > 0 ? std::min(1.0, used / limit) : 0; };
  return std::max(share(generation, settings.budget.generations), share(seconds, 60 * settings.budget.minutes));
}

std::unique_ptr<Method> Checkpoint::make_method(const WorkerPool& pool, const Path& folder) const {
  const RunContext context{random(), settings.sample_games, kernel_named(kernel), pool, folder};
  return std::visit([&](const auto& own) { return own.make_method(context); }, settings.method);
}

std::string encode_checkpoint(const Checkpoint& checkpoint) {
  ByteWriter writer;
  writer.write(checkpoint.settings.facts());
  writer.write(checkpoint);
  writer.write(checkpoint.source_checksum);
  writer.write(checkpoint.gate);
  return seal(kCheckpointFormat, writer.bytes());
}

Checkpoint decode_checkpoint(std::string_view bytes) { return checkpoint_in(unseal(kCheckpointFormat, bytes)); }

Checkpoint load_checkpoint(const Path& path) {
  const Unsealed file = read_sealed(kCheckpointFormat, path);
  return naming_file(path, [&] { return checkpoint_in(file); });
}

}  // namespace damier
