#include "training/evolution/checkpoint.hpp"

#include <algorithm>

#include "training/evolution/strong/migration.hpp"

namespace damier {
namespace {

// The champions of a run with --backfitting were incomplete without the n-tuples of another file.
NTuples lent_tuples(const Facts& facts) try {
  if (value_of("backfitting", facts) != "on") return {};
  const NetworkFile lender = load_network(path_from(value_of("n-tuples", facts)));
  const auto* const network = std::get_if<StrongNetwork>(&lender.network);
  return network != nullptr ? network->tuples : NTuples();
} catch (const Error&) {
  return {};  // The run must still open. Its --n-tuples is then among the settings that it has lost.
}

// Before version 3 the strong preset had a setting for each part of its schedule, and `es` could evolve the strong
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
  const EarlierRun run{PlayerId{count_of("parents") + checkpoint.generation * count_of("offspring")},
                       !checkpoint.source.empty(), lent_tuples(facts)};
  checkpoint.population =
      was_strong ? migrate_strong_population(checkpoint.population, run)
                 : strong_population_of(decode_network(ByteReader(checkpoint.population).read_text()), run.last);
  if (!checkpoint.best.empty() && !run.tuples.weights.empty()) {
    NetworkFile best = decode_network(checkpoint.best);
    if (auto* const network = std::get_if<StrongNetwork>(&best.network)) network->tuples = run.tuples;
    checkpoint.best = encode_network(best);
  }
  checkpoint.gate.source = checkpoint.best;

  std::erase_if(facts, [&](const KeyValue& fact) {
    constexpr std::array<std::string_view, 7> kKept{"seed",   "generations",   "minutes",     "sub-boards",
                                                    "phases", "max-positions", "endgame-path"};
    if (is_measuring(fact.name) || std::ranges::count(kKept, fact.name) > 0) return false;
    if (fact.name != "preset" && (fact.name != "n-tuples" || run.tuples.weights.empty()))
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
  return settings.make_method({random(), settings.sample_games, kernel_named(kernel), pool, folder});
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
