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
Measurement measure(const Network& network, int generation, const GatingMatch& gating, const Checkpoint& checkpoint,
                    const Gatekeeper& referee, const WorkerPool& pool) {
  constexpr int kNodes = 300, kMaxPairs = 2000;
  const Settings& settings = checkpoint.settings;
  // A run that does not choose the number of games plays as many as its gating does between two measurements.
  const int pairs = settings.measure_games > 0
                        ? settings.measure_games / 2
                        : std::min(std::max(settings.measure_every, 4) * gating.pairs, kMaxPairs);
  const Random random = Random(settings.seed).fork("measurement").fork(generation);
  const Stopwatch watch;
  const Kernel& kernel = kernel_named(checkpoint.kernel);
  const PackedNetwork packed(network, kernel);
  if (packed.is_paper()) {
    const auto* const experiment = std::get_if<PaperExperiment>(&settings.method);
    const PaperSettings paper = experiment != nullptr ? experiment->paper : PaperSettings{};
    const Tally tally = measure_against_piece_counter(packed, pairs, {paper.horizon.depth, paper.horizon.max_forced},
                                                      {.max_plies = 2 * paper.max_moves}, random, pool);
    return {"piece counter", tally, watch.seconds()};
  }
  const Tally tally = referee.match(packed, PackedNetwork(default_network().network, kernel), {pairs, kNodes}, random);
  return {"built-in network", tally, watch.seconds()};
}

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
  const Settings& settings = checkpoint.settings;
  Progress progress(checkpoint.progress());
  const double seconds_before = checkpoint.seconds;
  const Stopwatch since_start;
  Stopwatch since_last_generation;
  std::optional<Measurement> latest;
  GenerationRecord record;
  const auto strength_of = [&](const Network& network, int generation) {
    return measure(network, generation, record.gating, checkpoint, gatekeeper, pool);
  };
  // The clocks of several processes differ, so the root rank's decides.
  while (!pool.broadcast([&] { return checkpoint.is_finished(); })) {
    record = method.play_generation(checkpoint.generation + 1);
    gatekeeper.judge(record, checkpoint.gate, checkpoint.random().fork("gating").fork(record.number));
    record.seconds = since_last_generation.seconds();
    if (settings.measure_every > 0 && record.number == 1)
      record.initial_measurement = strength_of(settings.members(checkpoint.population).front().network, 0);
    if (settings.measure_every > 0 && record.number % settings.measure_every == 0)
      latest = record.measurement = strength_of(record.champion.network, record.number);
    since_last_generation = {};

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
    progress.update(checkpoint.progress(), status_of(record, settings.budget, latest));
  }
  if (record.number == 0 || settings.measure_every == 0) return std::nullopt;
  if (record.is_best && record.measurement) return record.measurement;
  return strength_of(decode_network(checkpoint.best).network, record.number);
}

}  // namespace damier
