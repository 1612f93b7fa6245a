#include <algorithm>
#include <array>

#include "training/evolution/operators/operators.hpp"
#include "training/studies/rps/learning.hpp"
#include "training/studies/study.hpp"

namespace damier::studies {
namespace rps {
namespace {

constexpr int kFinalRounds = 3000;
constexpr int kUsualCapriceGenes = 3;
constexpr std::array<std::string_view, 4> kSpeakerNames{"best", "random", "leader", "vote"};

struct Settings {
  StudyFlags flags;
  Schooling schooling;
  int runs = 10;
  std::vector<std::string> opponents{"uniform", "biased:5,3,2", "cycle:RPS", "cycle:RRRRPPSPS",
                                     "counter", "win-stay",     "spotter"};
  std::string player;

  [[nodiscard]] PlayerMaker maker_of(const std::string& name) const { return read_player(name, schooling.layout); }
  [[nodiscard]] Layout capricious() const {
    Layout layout = schooling.layout;
    if (layout.caprice_genes == 0) layout.caprice_genes = kUsualCapriceGenes;
    return layout;
  }
  [[nodiscard]] Layout steady() const { return {schooling.layout.moves, schooling.layout.results, 0}; }
};

// The runs against one opponent, taken together.
struct Course {
  std::vector<Mean> curve;  // The gain in each generation's real match.
  Mean played;              // The same, over the later half of a run.
  Mean champion;            // The last champion's gain in a fresh match.
  Mean caprice;
  Genes first_champion;
};

double later_gain(const Learned& learned) {
  Mean gain;
  for (const MatchScore& match : std::span(learned.matches).subspan(learned.matches.size() / 2)) gain.add(match.gain());
  return gain.value();
}

double final_gain(const Layout& layout, const Genes& genes, const PlayerMaker& opponent, const Random& run) {
  Team alone(layout, {genes});
  return play_match(alone, *opponent(), kFinalRounds, run.fork("final match")).gain();
}

Course take_course(const Schooling& schooling, const PlayerMaker& opponent, int runs, const Random& random) {
  Course course{std::vector<Mean>(schooling.generations)};
  for (int run = 0; run < runs; ++run) {
    const Learned learned = learn(schooling, opponent, random.fork(run));
    for (std::size_t generation = 0; generation < learned.matches.size(); ++generation)
      course.curve[generation].add(learned.matches[generation].gain());
    course.played.add(later_gain(learned));
    course.champion.add(final_gain(schooling.layout, learned.champion, opponent, random.fork(run)));
    course.caprice.add(schooling.layout.caprice(learned.champion));
    if (run == 0) course.first_champion = learned.champion;
  }
  return course;
}

// A course for each opponent, and within that for each schooling.
std::vector<std::vector<Course>> take_courses(const Settings& settings, std::string_view what,
                                              const std::vector<Schooling>& schoolings) {
  std::vector courses(settings.opponents.size(), std::vector<Course>(schoolings.size()));
  settings.flags.run_jobs(what, courses.size() * schoolings.size(), [&](std::size_t job) {
    const std::size_t opponent = job / schoolings.size(), schooling = job % schoolings.size();
    const std::string& name = settings.opponents[opponent];
    courses[opponent][schooling] =
        take_course(schoolings[schooling], settings.maker_of(name), settings.runs, settings.flags.random().fork(name));
  });
  return courses;
}

void report_learning(const Settings& settings, Report& report) {
  const auto courses = take_courses(settings, "opponent", {settings.schooling});
  std::vector<Report::Row> champions, curve;
  for (std::size_t opponent = 0; opponent < courses.size(); ++opponent) {
    const Course& course = courses[opponent].front();
    champions.push_back({settings.opponents[opponent], figure_of(course.champion, 2), text_of(course.first_champion)});
  }
  for (int generation = 1; generation <= settings.schooling.generations; ++generation) {
    if (!on_curve(generation, settings.schooling.generations)) continue;
    Report::Row& row = curve.emplace_back(1, Figure(generation));
    for (const std::vector<Course>& against : courses) {
      const Mean& gain = against.front().curve[generation - 1];
      row.push_back(gain.count() > 0 ? Figure(gain.value(), 2) : Figure());
    }
  }
  std::vector<std::string> columns = settings.opponents;
  columns.insert(columns.begin(), "generation");
  report.section("learning", "Learning. A gain is wins less losses for each round, as a mean of the runs");
  report.add("runs", settings.runs);
  report.add("genes", settings.schooling.layout.genes());
  report.table("curve", columns, curve);
  report.table("champions", {"opponent", "gain_in_a_fresh_match", "genes_of_the_first_run"}, champions);
}

void report_comparison(const Settings& settings, std::vector<std::string> columns,
                       const std::vector<Schooling>& schoolings, Mean Course::*measure, Report& report) {
  std::vector<Report::Row> rows;
  for (const std::vector<Course>& against : take_courses(settings, "comparison", schoolings)) {
    Report::Row row{settings.opponents[rows.size()]};
    for (const Course& course : against) row.push_back(figure_of(course.*measure, 2));
    rows.push_back(row);
  }
  columns.insert(columns.begin(), "opponent");
  report.table("gains", columns, rows);
}

void report_speakers(const Settings& settings, Report& report) {
  std::vector schoolings(kSpeakerNames.size(), settings.schooling);
  for (std::size_t index = 0; index < schoolings.size(); ++index)
    schoolings[index].speaker = static_cast<Speaker>(index);
  report.section("who_plays", "Which strategy plays: the gain in the later half of the generations");
  report_comparison(settings, {kSpeakerNames.begin(), kSpeakerNames.end()}, schoolings, &Course::played, report);
}

void report_memories(const Settings& settings, Report& report) {
  std::vector<Schooling> schoolings;
  for (const Layout layout : {Layout{1, 0}, Layout{3, 0}, Layout{4, 0}, Layout{0, 3}, Layout{1, 1}, Layout{2, 2}})
    schoolings.emplace_back(settings.schooling).layout = layout;
  report.section("memory", "What a strategy remembers: the champion's gain");
  report_comparison(settings, {"1_move", "3_moves", "4_moves", "3_results", "1_of_each", "2_of_each"}, schoolings,
                    &Course::champion, report);
}

void report_caprice(const Settings& settings, Report& report) {
  std::vector schoolings(2, settings.schooling);
  schoolings[0].layout = settings.steady();
  schoolings[1].layout = settings.capricious();
  std::vector<Report::Row> rows;
  for (const std::vector<Course>& against : take_courses(settings, "caprice", schoolings)) {
    rows.push_back({settings.opponents[rows.size()], figure_of(against[0].champion, 2),
                    figure_of(against[1].champion, 2), figure_of(against[1].caprice, 2)});
  }
  std::vector<double> duels(settings.runs);
  settings.flags.run_jobs("duel", duels.size(), [&](std::size_t run) {
    duels[run] = later_gain(duel(schoolings[1], settings.steady(), settings.flags.random().fork("duel").fork(run)));
  });
  Mean duel_gain;
  for (const double gain : duels) duel_gain.add(gain);
  report.section("caprice", "Caprice: the champion's gain, and a population's against one that evolves without it");
  report.add("gain_in_the_duel", figure_of(duel_gain, 2));
  report.table("gains", {"opponent", "without", "with", "evolved_caprice"}, rows);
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
  add_score(play_match(*settings.maker_of(settings.player)(), *settings.maker_of(opponent)(), settings.schooling.rounds,
                       settings.flags.random()),
            report);
}

void report_human(const Settings& settings, Report& report) {
  const Learned learned = learn(settings.schooling, settings.maker_of("human"), settings.flags.random());
  MatchScore total;
  for (const MatchScore& match : learned.matches)
    total = {total.wins + match.wins, total.draws + match.draws, total.losses + match.losses};
  report.section("match", "The evolving strategies against you");
  add_score(total, report);
  report.add("champion", text_of(learned.champion));
}

Settings read_settings(Arguments arguments) {
  Settings settings;
  Schooling& schooling = settings.schooling;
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
  line.integer("rounds", schooling.rounds, 1, 10'000'000, "rounds in a match or a generation; 10 against a person");
  line.integer("generations", schooling.generations, 1, 100'000, "generations in a run");
  line.integer("runs", settings.runs, 1, 100'000, "runs for each figure");
  line.integer("moves", schooling.layout.moves, 0, kLongestMemory, "the opponent's moves that a strategy remembers");
  line.integer("results", schooling.layout.results, 0, kLongestMemory, "the results that it remembers");
  line.integer("caprice-genes", schooling.layout.caprice_genes, 0, 10, "genes for its chance of playing at random");
  line.choice("plays", schooling.speaker, {kSpeakerNames.begin(), kSpeakerNames.end()},
              "who really plays: the last generation's best, any one, the best so far in the match, or the majority");
  evolution::add_operator_flags(line, schooling.operators);
  settings.flags.add_to(line);
  line.parse(arguments);
  evolution::check(schooling.operators);
  if (schooling.layout.memory() > kLongestMemory)
    throw UsageError("--moves and --results come to {}; the limit is {}", schooling.layout.memory(), kLongestMemory);
  if (line.given("player")) {
    line.require("opponent");
    reading_flag("player", [&] { return settings.maker_of(settings.player); });
  }
  if (line.given("opponent")) {
    reading_flag("opponent", [&] { return settings.maker_of(opponent); });
    settings.opponents = {opponent};
  }
  if ((opponent == "human" || settings.player == "human") && !line.given("rounds")) schooling.rounds = 10;
  return settings;
}

int run(Arguments arguments) {
  const Settings settings = read_settings(arguments);
  Report report;
  if (!settings.player.empty()) {
    report_match(settings, report);
  } else if (settings.opponents.front() == "human") {
    report_human(settings, report);
  } else {
    report_learning(settings, report);
    report_speakers(settings, report);
    report_memories(settings, report);
    report_caprice(settings, report);
  }
  settings.flags.print(report);
  return 0;
}

}  // namespace
}  // namespace rps

int rps_study(Arguments arguments) { return rps::run(arguments); }

}  // namespace damier::studies
