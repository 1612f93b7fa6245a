#include "training/evolution/operators/operators.hpp"
#include "training/studies/commands.hpp"
#include "training/studies/common/study.hpp"
#include "training/studies/rps/players.hpp"

namespace damier::studies::rps {
namespace {

constexpr int kFinalRounds = 3000;
constexpr int kDefaultCapriceGenes = 3;

struct Settings : StudySettings {
  Experiment experiment;
  int runs = 10;
  std::vector<std::string> opponents{"uniform", "biased:5,3,2", "cycle:RPS", "cycle:RRRRPPSPS",
                                     "counter", "win-stay",     "spotter"};
  std::string player;

  [[nodiscard]] PlayerMaker maker_of(const std::string& name) const { return read_player(name, experiment.layout); }
};

// The runs against one opponent, taken together.
struct Summary {
  std::string opponent;
  std::vector<Mean> curve;  // The gain in each generation's real match.
  Mean played;              // The same, over the later half of a run.
  Mean champion;            // The last champion's gain in a fresh match.
  Mean caprice;
  Genes first_champion;
};

double later_gain(const RunResult& result) {
  Mean gain;
  for (const MatchScore& match : std::span(result.matches).subspan(result.matches.size() / 2)) gain.add(match.gain());
  return gain.value();
}

Summary summarise_runs(const Settings& settings, const Experiment& experiment, const std::string& name) {
  const PlayerMaker opponent = settings.maker_of(name);
  const Random random = settings.random().fork(name);
  Summary summary{name, std::vector<Mean>(experiment.generations)};
  for (int run = 0; run < settings.runs; ++run) {
    const RunResult result = learn(experiment, opponent, random.fork(run));
    for (std::size_t generation = 0; generation < result.matches.size(); ++generation)
      summary.curve[generation].add(result.matches[generation].gain());
    summary.played.add(later_gain(result));
    Ensemble alone(experiment.layout, {result.champion});
    summary.champion.add(play_match(alone, *opponent(), kFinalRounds, random.fork(run).fork("final match")).gain());
    summary.caprice.add(experiment.layout.caprice(result.champion));
    if (run == 0) summary.first_champion = result.champion;
  }
  return summary;
}

// The summaries for each opponent, with one for each variant of the experiment.
std::vector<std::vector<Summary>> run_experiments(const Settings& settings,
                                                  const std::vector<Experiment>& experiments) {
  const std::size_t count = experiments.size();
  std::vector<Summary> all = settings.run_jobs("experiments", settings.opponents.size() * count, [&](std::size_t job) {
    return summarise_runs(settings, experiments[job % count], settings.opponents[job / count]);
  });
  std::vector<std::vector<Summary>> summaries(settings.opponents.size());
  for (std::size_t job = 0; job < all.size(); ++job) summaries[job / count].push_back(std::move(all[job]));
  return summaries;
}

void report_learning(const Settings& settings, Report& report) {
  const auto summaries = run_experiments(settings, {settings.experiment});
  std::vector<std::string> columns = settings.opponents;
  columns.insert(columns.begin(), "generation");
  report.section("learning", "Learning. A gain is wins less losses for each round, as a mean of the runs");
  report.add("runs", settings.runs);
  report.add("genes", settings.experiment.layout.genes());
  report.table("curve", columns);
  for (int generation = 1; generation <= settings.experiment.generations; ++generation) {
    if (!on_curve(generation, settings.experiment.generations)) continue;
    Report::Row row{generation};
    for (const std::vector<Summary>& against : summaries) {
      const Mean& gain = against.front().curve[generation - 1];
      row.push_back(gain.count() > 0 ? Figure(gain.value(), 2) : Figure());
    }
    report.row(row);
  }
  report.table("champions", {"opponent", "gain_in_a_fresh_match", "genes_of_the_first_run"});
  for (const std::vector<Summary>& against : summaries)
    report.row({against[0].opponent, Figure(against[0].champion, 2), text_of(against[0].first_champion)});
}

void report_comparison(const Settings& settings, const std::vector<std::string>& columns,
                       const std::vector<Experiment>& experiments, Mean Summary::*measure, Report& report) {
  report.table("gains", columns);
  for (const std::vector<Summary>& against : run_experiments(settings, experiments)) {
    Report::Row row{against[0].opponent};
    for (const Summary& summary : against) row.push_back(Figure(summary.*measure, 2));
    report.row(row);
  }
}

void report_decisions(const Settings& settings, Report& report) {
  std::vector<Experiment> experiments;
  for (const Decision decision : {Decision::best, Decision::random, Decision::leader, Decision::vote})
    experiments.emplace_back(settings.experiment).decision = decision;
  report.section("who_plays", "Which strategy plays: the gain in the later half of the generations");
  report_comparison(settings, {"opponent", "best", "random", "leader", "vote"}, experiments, &Summary::played, report);
}

void report_memories(const Settings& settings, Report& report) {
  std::vector<Experiment> experiments;
  for (const Layout layout : {Layout{1, 0}, Layout{3, 0}, Layout{4, 0}, Layout{0, 3}, Layout{1, 1}, Layout{2, 2}})
    experiments.emplace_back(settings.experiment).layout = layout;
  report.section("memory", "What a strategy remembers: the champion's gain");
  report_comparison(settings, {"opponent", "1_move", "3_moves", "4_moves", "3_results", "1_of_each", "2_of_each"},
                    experiments, &Summary::champion, report);
}

void report_caprice(const Settings& settings, Report& report) {
  Experiment without = settings.experiment, with = settings.experiment;
  without.layout.caprice_genes = 0;
  if (with.layout.caprice_genes == 0) with.layout.caprice_genes = kDefaultCapriceGenes;
  const auto play_duel = [&](std::size_t run) {
    return later_gain(duel(with, without.layout, settings.random().fork("duel").fork(run)));
  };
  Mean duel_gain;
  for (const double gain : settings.run_jobs("duels", settings.runs, play_duel)) duel_gain.add(gain);
  report.section("caprice", "Caprice: the champion's gain, and a population's against one that evolves without it");
  report.add("gain_in_the_duel", Figure(duel_gain, 2));
  report.table("gains", {"opponent", "without", "with", "evolved_caprice"});
  for (const std::vector<Summary>& against : run_experiments(settings, {without, with}))
    report.row({against[0].opponent, Figure(against[0].champion, 2), Figure(against[1].champion, 2),
                Figure(against[1].caprice, 2)});
}

void add_score(const MatchScore& score, Report& report) {
  report.add("wins", score.wins);
  report.add("draws", score.draws);
  report.add("losses", score.losses);
  report.add("gain", Figure(score.gain(), 3));
}

void report_match(const Settings& settings, Report& report) {
  const std::string& opponent = settings.opponents.front();
  report.section("match", fmt::format("{} against {}", settings.player, opponent));
  add_score(play_match(*settings.maker_of(settings.player)(), *settings.maker_of(opponent)(),
                       settings.experiment.rounds, settings.random()),
            report);
}

void report_human(const Settings& settings, Report& report) {
  const RunResult result = learn(settings.experiment, settings.maker_of("human"), settings.random());
  MatchScore total;
  for (const MatchScore& match : result.matches)
    total = {total.wins + match.wins, total.draws + match.draws, total.losses + match.losses};
  report.section("match", "The evolving strategies against you");
  add_score(total, report);
  report.add("champion", text_of(result.champion));
}

Settings read_settings(Arguments arguments) {
  Settings settings;
  Experiment& experiment = settings.experiment;
  std::string opponent;
  CommandLine line(
      "damier-train study rps [options]",
      fmt::format("Evolves strategies for rock-paper-scissors against several opponents, and compares who plays, "
                  "memories\nand caprice. With --player it plays one match instead. The players:\n\n{}",
                  kPlayerKinds),
      {"damier-train study rps", "damier-train study rps --opponent human",
       "damier-train study rps --opponent cycle:RRPSP --moves 2 --results 1 --runs 100",
       "damier-train study rps --player spotter --opponent biased:1,1,2 --rounds 10000"});
  line.text("opponent", opponent, "PLAYER", "only this opponent");
  line.text("player", settings.player, "PLAYER", "play one match against the opponent, and evolve nothing");
  line.integer("rounds", experiment.rounds, 1, 10'000'000, "rounds in a match or a generation; 10 against a person");
  line.integer("generations", experiment.generations, 1, 100'000, "generations in a run");
  line.integer("runs", settings.runs, 1, 100'000, "runs for each figure");
  line.integer("moves", experiment.layout.moves, 0, kMaxMemory, "the opponent's moves that a strategy remembers");
  line.integer("results", experiment.layout.results, 0, kMaxMemory, "the results that it remembers");
  line.integer("caprice-genes", experiment.layout.caprice_genes, 0, 10, "genes for its chance of playing at random");
  line.choice("plays", experiment.decision, {"best", "random", "leader", "vote"},
              "who really plays: the last generation's best, any one, the best so far in the match, or the majority");
  evolution::add_operator_flags(line, experiment.operators);
  settings.parse(line, arguments);
  evolution::check(experiment.operators);
  if (experiment.layout.memory() > kMaxMemory)
    throw UsageError("--moves and --results come to {}; the limit is {}", experiment.layout.memory(), kMaxMemory);
  if (line.given("player")) {
    line.require("opponent");
    reading_flag("player", [&] { return settings.maker_of(settings.player); });
  }
  if (line.given("opponent")) {
    reading_flag("opponent", [&] { return settings.maker_of(opponent); });
    settings.opponents = {opponent};
  }
  if ((opponent == "human" || settings.player == "human") && !line.given("rounds")) experiment.rounds = 10;
  return settings;
}

}  // namespace
}  // namespace damier::studies::rps

int damier::studies::rps_study(Arguments arguments) {
  using namespace rps;
  const Settings settings = read_settings(arguments);
  Report report;
  if (!settings.player.empty()) {
    report_match(settings, report);
  } else if (settings.opponents.front() == "human") {
    report_human(settings, report);
  } else {
    report_learning(settings, report);
    report_decisions(settings, report);
    report_memories(settings, report);
    report_caprice(settings, report);
  }
  settings.print(report);
  return 0;
}
