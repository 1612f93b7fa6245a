#include "training/run/run.hpp"

#include <algorithm>

#include "protocol/cli/progress.hpp"
#include "training/paper/paper_games.hpp"

namespace damier {
namespace {

// The shortest command that makes this generation's champion again.
std::string command_for(const Checkpoint& checkpoint) {
  const Settings& settings = checkpoint.settings;
  std::string command = concat("damier-train evolve --preset ", name_of(settings.preset), " --seed ", settings.seed,
                               " --generations ", checkpoint.generation);
  const std::vector<Fact> defaults = Settings::of(settings.preset).facts();
  for (const Fact& fact : settings.facts()) {
    const bool implied =
        std::ranges::count(defaults, fact) > 0 &&
        (fact.name != "offspring" || settings.operators.parents == Settings::of(settings.preset).operators.parents);
    if (!implied && fact.name != "seed" && !is_limit(fact.name)) command += concat(" --", fact.name, ' ', fact.value);
  }
  return checkpoint.source.empty() ? command : concat(command, " --from ", checkpoint.source);
}

// Nothing here may differ between two runs of one seed, such as a time or the threads.
std::vector<Fact> origin_of(const Checkpoint& checkpoint, const GenerationRecord& record) {
  return {{"command", command_for(checkpoint)},
          {"generation", concat(record.number)},
          {"player", concat(number(record.standings.front().lineage.id))},
          {"kernel", checkpoint.kernel},
          {"version", DAMIER_VERSION}};
}

std::optional<Measurement> measurement_of(const GenerationRecord& record, const Workshop& workshop) {
  const Settings& settings = workshop.settings;
  if (settings.measure_every == 0 || record.number % settings.measure_every != 0) return std::nullopt;
  const Stopwatch watch;
  const Tally tally = measure_against_piece_counter(
      PackedNetwork(record.champion.network, workshop.kernel), settings.measure_games / 2, settings.paper.horizon,
      settings.paper.rules(), Random(settings.seed).fork("measurement").fork(record.number), workshop.crew);
  return Measurement{tally, watch.seconds()};
}

// The clocks of several processes differ, so the leader's decides.
bool goes_on(const Checkpoint& checkpoint, const Crew& crew) {
  return crew.from_leader([&] { return checkpoint.is_finished() ? "no" : "yes"; }) == "yes";
}

std::string status_of(const GenerationRecord& record, const Budget& budget, const std::optional<Measurement>& latest) {
  const auto games = static_cast<double>(record.tournament.games.size());
  std::string status = concat("generation ", record.number);
  if (budget.generations > 0) status += concat('/', budget.generations);
  status += concat("  ", fixed(games / record.seconds, 0), " games/s");
  if (latest) status += concat("  ", fixed(100 * latest->tally.score(), 0), "% against the piece counter");
  return status;
}

}  // namespace

void run_generations(Experiment& experiment, const Workshop& workshop, RunFolder* folder, Checkpoint& checkpoint) {
  Progress progress(checkpoint.progress());
  const double seconds_before = checkpoint.seconds;
  const Stopwatch since_start;
  Stopwatch since_last_generation;
  std::optional<Measurement> latest;
  while (goes_on(checkpoint, workshop.crew)) {
    GenerationRecord record = experiment.play_generation(checkpoint.generation + 1);
    record.seconds = since_last_generation.seconds();
    record.measurement = measurement_of(record, workshop);
    since_last_generation = {};
    if (record.measurement) latest = record.measurement;

    checkpoint.generation = record.number;
    if (folder == nullptr) continue;
    checkpoint.seconds = seconds_before + since_start.seconds();
    checkpoint.champion_points = record.standings.front().points;
    record.champion.origin = origin_of(checkpoint, record);
    checkpoint.champion = encode_network(record.champion);
    checkpoint.population = experiment.save();
    folder->add(record, checkpoint);
    progress.update(checkpoint.progress(), status_of(record, checkpoint.settings.budget, latest));
  }
}

}  // namespace damier
