#include "training/evolution/run.hpp"

#include <algorithm>

#include "protocol/cli/progress.hpp"
#include "training/evolution/paper/paper_games.hpp"

namespace damier {
namespace {

// The shortest command that makes this generation's champion again.
std::string command_for(const Checkpoint& checkpoint) {
  const Settings& settings = checkpoint.settings;
  std::string command = fmt::format("damier-train evolve --preset {} --seed {} --generations {}",
                                    name_of(settings.preset()), settings.seed, checkpoint.generation);
  const auto* const es = std::get_if<EsSettings>(&settings.method);
  const Facts usual = Settings::of(settings.preset(), es != nullptr ? es->network : NetworkKind::n_tuples).facts();
  const Facts facts = settings.facts();
  const auto is_unusual = [&](std::string_view name) { return value_of(name, facts) != value_of(name, usual); };
  for (const auto& [name, value] : facts) {
    // The default of --offspring follows --parents, and --network chooses the others' defaults.
    const bool is_needed =
        is_unusual(name) || (name == "offspring" && is_unusual("parents")) || (name == "network" && value == "paper");
    if (!is_needed || name == "seed" || is_limit(name)) continue;
    // A network is passed on to others, so it does not tell where its maker keeps files.
    command += fmt::format(" --{} {}", name, name == "endgame-path" ? path_from(value).filename().string() : value);
  }
  return checkpoint.source.empty() ? command : fmt::format("{} --from {}", command, checkpoint.source);
}

// It comes before the method's own facts. Nothing here may differ between two runs of one seed, such as a time.
void add_origin(GenerationRecord& record, const Checkpoint& checkpoint) {
  record.champion.origin.insert(record.champion.origin.begin(),
                                {{"command", command_for(checkpoint)},
                                 {"generation", fmt::format("{}", record.number)},
                                 {"player", fmt::format("{}", number(record.standings.front().lineage.id))},
                                 {"kernel", checkpoint.kernel},
                                 {"version", DAMIER_VERSION}});
}

// Shows how far a run has come. A paper network would hardly score against the built-in one, so it meets the piece
// counter, under the paper's search.
class Yardstick {
 public:
  Yardstick(const Checkpoint& checkpoint, const Gatekeeper& referee, const WorkerPool& pool)
      : checkpoint_(checkpoint), kernel_(kernel_named(checkpoint.kernel)), referee_(referee), pool_(pool) {}

  // A run that does not choose the number of games plays as many as its gating does between two measurements.
  [[nodiscard]] Measurement measure(const Network& network, int generation, const GatingMatch& gating) {
    constexpr int kNodes = 300, kMaxPairs = 2000;
    const Settings& settings = checkpoint_.settings;
    const int pairs = settings.measure_games > 0
                          ? settings.measure_games / 2
                          : std::min(std::max(settings.measure_every, 4) * gating.pairs, kMaxPairs);
    const Random random = Random(settings.seed).fork("measurement").fork(generation);
    const Stopwatch watch;
    const PackedNetwork packed(network, kernel_);
    if (packed.is_paper()) {
      const auto* const experiment = std::get_if<PaperExperiment>(&settings.method);
      const PaperSettings paper = experiment != nullptr ? experiment->paper : PaperSettings{};
      const Tally tally = measure_against_piece_counter(packed, pairs, {paper.horizon.depth, paper.horizon.max_forced},
                                                        {.max_plies = 2 * paper.max_moves}, random, pool_);
      return {"piece counter", tally, watch.seconds()};
    }
    if (!built_in_) built_in_.emplace(default_network().network, kernel_);
    const Tally tally = referee_.match(packed, *built_in_, {pairs, kNodes}, random);
    return {"built-in network", tally, watch.seconds()};
  }

  // The checkpoint is still that of the generation before.
  void add_measurements(GenerationRecord& record) {
    const Settings& settings = checkpoint_.settings;
    if (settings.measure_every == 0) return;
    if (record.number == 1)
      record.initial_measurement = measure(settings.members(checkpoint_.population).front().network, 0, record.gating);
    if (record.number % settings.measure_every == 0)
      record.measurement = measure(record.champion.network, record.number, record.gating);
  }

 private:
  const Checkpoint& checkpoint_;
  const Kernel& kernel_;
  const Gatekeeper& referee_;
  const WorkerPool& pool_;
  std::optional<PackedNetwork> built_in_;
};

std::string status_of(const GenerationRecord& record, const Budget& budget, const std::optional<Measurement>& latest) {
  const auto games = static_cast<double>(record.counts.games());
  std::string status = fmt::format("generation {}", record.number);
  if (budget.generations > 0) status += fmt::format("/{}", budget.generations);
  status += fmt::format("  {:.0f} games/s", games / record.seconds);
  return latest ? fmt::format("{}  {}", status, to_text(*latest)) : status;
}

}  // namespace

std::string to_text(const Measurement& measurement) {
  const Estimate elo = estimate_elo(measurement.tally);
  return fmt::format("{:+.0f} Elo ({:+.0f} to {:+.0f}) against the {}", elo.value, elo.low, elo.high,
                     measurement.opponent);
}

std::optional<Measurement> run_generations(Method& method, const WorkerPool& pool, RunFolder* folder,
                                           Checkpoint& checkpoint) {
  Gatekeeper gatekeeper(kernel_named(checkpoint.kernel), pool, checkpoint.best, checkpoint.gate.source);
  Yardstick yardstick(checkpoint, gatekeeper, pool);
  Progress progress(checkpoint.progress());
  const double seconds_before = checkpoint.seconds;
  const Stopwatch since_start;
  Stopwatch since_last_generation;
  std::optional<Measurement> latest;
  GenerationRecord record;
  // The clocks of several processes differ, so the root rank's decides.
  while (!pool.broadcast([&] { return checkpoint.is_finished(); })) {
    record = method.play_generation(checkpoint.generation + 1);
    gatekeeper.judge(record, checkpoint.gate, checkpoint.random().fork("gating").fork(record.number));
    record.seconds = since_last_generation.seconds();
    yardstick.add_measurements(record);
    since_last_generation = {};
    if (record.measurement) latest = record.measurement;

    checkpoint.generation = record.number;
    add_origin(record, checkpoint);
    const std::string champion = encode_network(record.champion);
    if (record.is_best) checkpoint.best = champion;
    if (folder == nullptr) continue;
    checkpoint.seconds = seconds_before + since_start.seconds();
    checkpoint.champion_points = record.standings.front().points;
    checkpoint.population = method.save();
    folder->add(record, champion, checkpoint);
    for (const std::string& note : record.notes) progress.note(note);
    progress.update(checkpoint.progress(), status_of(record, checkpoint.settings.budget, latest));
  }
  if (record.number == 0 || checkpoint.settings.measure_every == 0) return std::nullopt;
  if (record.is_best && record.measurement) return record.measurement;
  return yardstick.measure(decode_network(checkpoint.best).network, record.number, record.gating);
}

}  // namespace damier
