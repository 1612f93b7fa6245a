
#include "engine/storage/text_file.hpp"
#include "training/evolution/operators/evolve.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/studies/commands.hpp"
#include "training/studies/common/study.hpp"
#include "training/studies/islands/game.hpp"

namespace damier::embedded {
std::string_view island_tiles();
std::string_view island_levels();
}  // namespace damier::embedded

namespace damier::studies::islands {
namespace {

// The paper does not name the fixed opponent of its fitness. This is the one genome that it tests by itself.
constexpr std::string_view kPapersTestGenome =
    "[E1FR123,E2FL230,E0LE103,E2FR123,E0FR230,E1LE103,A1FR123,A2FL230,A0LE103,A2FR123,A0FR230,A1LE103]B55M1";
constexpr int kPapersPopulation = 100;

// One run of evolution.
struct Series {
  std::string name;
  AlexisSpecies species;
  evolution::Operators operators;
  bool with_alexis = false;
};

struct Settings : StudySettings {
  TileSet tiles;
  std::vector<Alexis> levels;
  std::optional<Alexis> genome;
  Alexis rival;
  std::vector<Series> series;
  int generations = 40;
  int games_per_pair = 5;
  int games = 1000;
};

// How an automaton fares as the first player against the rival.
struct MatchStatistics {
  Mean score, houses, house_lead, points, rival_score;
};

MatchStatistics play_match(const Alexis& alexis, const Settings& settings) {
  const Random games = settings.random().fork("record");
  MatchStatistics match;
  for (int game = 0; game < settings.games; ++game) {
    const GameResult result = play_game(settings.tiles, alexis, settings.rival, games.fork(game));
    match.score.add(result.scores[0]);
    match.rival_score.add(result.scores[1]);
    match.houses.add(result.houses[0]);
    match.house_lead.add(result.houses[0] - result.houses[1]);
    match.points.add(result.points_of(0));
  }
  return match;
}

void report_match(const Alexis& alexis, const Settings& settings, Report& report) {
  const MatchStatistics match = play_match(alexis, settings);
  report.section("match", "A match, with the genome as the first player");
  report.add("genome", word_of(alexis));
  report.add("against", word_of(settings.rival));
  report.add("games", settings.games);
  report.add("score", Figure(match.score, 2));
  report.add("opposing_score", Figure(match.rival_score, 2));
  report.add("houses", Figure(match.houses, 2));
  report.add("points", Figure::share(match.points.value()));

  const GameResult result = play_game(settings.tiles, alexis, settings.rival, settings.random());
  report.section("example", "One game: # is land, and S a ship");
  report.add("scores", Figure::list(result.scores));
  report.add("houses", Figure::list(result.houses));
  report.add("tiles", result.archipelago.tiles());
  report.add("islands", result.archipelago.islands().size());
  report.add("map", Figure::picture(result.archipelago.map()));
}

std::vector<Alexis> first_field(const AlexisSpecies& species, std::vector<Alexis> field, int size, Random random) {
  for (Alexis& alexis : field) alexis.points = species.fixed_points.value_or(alexis.points);
  while (std::ssize(field) < size) field.push_back(species.random_genome(random));
  return field;
}

// The paper ranks the levels by one tournament, among random genomes.
void report_levels(const Settings& settings, Report& report) {
  const Random random = settings.random().fork("levels");
  const std::vector<Alexis> field = first_field({}, settings.levels, kPapersPopulation, random.fork("crowd"));
  const std::vector<std::size_t> order = evolution::ranking(
      round_robin(settings.tiles, field, settings.games_per_pair, settings.threads, random.fork("in a crowd")));
  const std::vector<double> among_themselves =
      round_robin(settings.tiles, settings.levels, settings.games, settings.threads, random.fork("alone"));
  std::vector<std::size_t> ranking;
  std::vector<Report::Row> rows;
  for (std::size_t place = 0; place < order.size(); ++place) {
    const std::size_t level = order[place];
    if (level >= settings.levels.size()) continue;
    const MatchStatistics match = play_match(settings.levels[level], settings);
    ranking.push_back(level + 1);
    rows.push_back({level + 1, place + 1, Figure::share(among_themselves[level]), Figure(match.score, 1),
                    Figure(match.houses.value(), 2)});
  }
  report.section("levels", "The levels of Alexis, in a tournament with random genomes");
  report.add("population", field.size());
  report.add("ranking", Figure::list(ranking));
  report.table("standings", {"level", "place", "points_among_levels", "fitness", "houses"}, rows);
}

// The tournament selects. The paper's fitness, a mean score against the rival, is only measured.
Alexis run_series(const Series& series, const Settings& settings, std::vector<MatchStatistics>& curve) {
  Progress progress;
  const auto score = [&](const std::vector<Alexis>& field, const Random& games) {
    return round_robin(settings.tiles, field, settings.games_per_pair, settings.threads, games);
  };
  const auto watch = [&](const evolution::Generation<Alexis>& generation) {
    progress.update(1.0 * generation.number / settings.generations,
                    fmt::format("{}, generation {}", series.name, generation.number));
    if (on_curve(generation.number, settings.generations)) curve.push_back(play_match(generation.champion(), settings));
    return true;
  };
  const Random random = settings.random().fork("evolution");
  const std::vector<Alexis> field =
      first_field(series.species, series.with_alexis ? settings.levels : std::vector<Alexis>(),
                  series.operators.field_size(), random.fork("start"));
  return evolution::evolve(series.species, field, series.operators, settings.generations, random, score, watch)
      .champion();
}

void report_evolution(const Settings& settings, Report& report) {
  std::vector<std::string> columns{"generation"};
  std::vector<Report::Row> scores, champions;
  for (int generation = 1; generation <= settings.generations; ++generation)
    if (on_curve(generation, settings.generations)) scores.push_back({generation});
  std::vector<Report::Row> leads = scores;
  for (const Series& series : settings.series) {
    std::vector<MatchStatistics> curve;
    const Alexis champion = run_series(series, settings, curve);
    for (std::size_t row = 0; row < scores.size(); ++row) {
      const bool reached = row < curve.size();  // A target may end a series early.
      scores[row].push_back(reached ? Figure(curve[row].score.value(), 2) : Figure());
      leads[row].push_back(reached ? Figure(curve[row].house_lead.value(), 2) : Figure());
    }
    columns.push_back(series.name);
    const MatchStatistics match = play_match(champion, settings);
    champions.push_back({series.name, Figure(match.score, 2), Figure(match.houses.value(), 2), word_of(champion)});
  }
  report.section("evolution", "Evolution. The fitness is the champion's mean score against a fixed opponent");
  report.add("population", settings.series.front().operators.field_size());
  report.table("fitness", columns, scores);
  report.table("champions", {"series", "fitness", "houses", "genome"}, champions);
  report.section("house_lead", "How many more houses than that opponent the champion builds");
  report.table("curve", columns, leads);
}

// The paper's two runs, one with the points held fixed, and then each of its proposals on top of that one.
std::vector<Series> usual_series(const evolution::Operators& operators) {
  evolution::Operators by_rank = operators;
  by_rank.selection = evolution::Selection::rank;
  return {{"paper", {}, operators},
          {"with-alexis", {}, operators, true},
          {"fixed-points", {Mutation::list, false, kMaxRandomPoints}, operators},
          {"+card", {Mutation::card, false, kMaxRandomPoints}, operators},
          {"+rank", {Mutation::list, false, kMaxRandomPoints}, by_rank},
          {"+free", {Mutation::list, true, kMaxRandomPoints}, operators}};
}

template <typename Read>
auto read_data(const Path& file, std::string_view built_in, Read read) {
  if (file.empty()) return read(built_in);
  const std::string text = read_text_file(file, 1 << 20);
  return naming_file(file, [&] { return read(text); });
}

Alexis level_or_word(const std::vector<Alexis>& levels, std::string_view text) {
  return to_integer(text) ? levels[parse_integer("a level", text, 1, std::ssize(levels)) - 1] : read_alexis(text);
}

Settings read_settings(Arguments arguments) {
  Settings settings;
  int population = 40;
  Series own{"own", {}, paper_operators(population)};
  bool fixed_points = false;
  Path tiles, levels;
  std::string genome, rival;
  CommandLine line(
      "damier-train study islands [options]",
      "Plays Small Islands between its automata, ranks the six levels of Alexis, and evolves automata in six series.\n"
      "Any of --with-alexis, --fixed-points, --mutation, --free-genomes and --selection asks for one series of your "
      "own.\nThe mutation rate is for a whole genome, and --target-fitness is a share of a tournament's points.",
      {"damier-train study islands", "damier-train study islands --population 100 --generations 150",
       "damier-train study islands --fixed-points --mutation card --selection rank",
       "damier-train study islands --genome '[E1FR123,A2FL230]B55M1' --against 5"});
  line.text("genome", genome, "WORD|LEVEL", "play a match with this automaton, and evolve nothing");
  line.text("against", rival, "WORD|LEVEL", "the opponent in that match, and for the fitness");
  line.integer("games", settings.games, 1, 10'000'000, "games in a match, and for a fitness");
  line.integer("population", population, 4, 1000, "sets --parents to half of it, and --offspring to all but two");
  line.integer("generations", settings.generations, 0, 100'000, "generations in a series; 0 evolves none");
  line.integer("games-per-pair", settings.games_per_pair, 1, 10'000, "games of each pair in a tournament");
  line.flag("with-alexis", own.with_alexis, "put the levels in the first generation");
  line.flag("fixed-points", fixed_points, "give every genome B76M1, so that only its play can evolve");
  line.choice("mutation", own.species.mutation, {"list", "card"}, "replace the whole list of cards, or one card");
  line.flag("free-genomes", own.species.free_genomes, "allow up to 30 cards of any mix, with any directions");
  line.path("tiles", tiles, "FILE", "another set of tiles");
  line.path("levels", levels, "FILE", "other levels, a word a line");
  evolution::add_operator_flags(line, own.operators);
  settings.parse(line, arguments);

  if (!line.given("parents")) own.operators.parents = paper_operators(population).parents;
  if (!line.given("offspring")) own.operators.offspring = paper_operators(population).offspring;
  evolution::check(own.operators);
  if (fixed_points) own.species.fixed_points = kMaxRandomPoints;
  const bool wants_own =
      own.with_alexis || fixed_points || own.species.free_genomes || line.given("mutation") || line.given("selection");
  settings.series = wants_own ? std::vector{own} : usual_series(own.operators);
  settings.tiles = read_data(tiles, embedded::island_tiles(), read_tile_set);
  settings.levels = read_data(levels, embedded::island_levels(), read_levels);
  settings.rival = reading_flag(
      "against", [&] { return level_or_word(settings.levels, line.given("against") ? rival : kPapersTestGenome); });
  if (line.given("genome"))
    settings.genome = reading_flag("genome", [&] { return level_or_word(settings.levels, genome); });
  return settings;
}

}  // namespace
}  // namespace damier::studies::islands

int damier::studies::islands_study(Arguments arguments) {
  using namespace islands;
  const Settings settings = read_settings(arguments);
  Report report;
  if (settings.genome) {
    report_match(*settings.genome, settings, report);
  } else {
    report_levels(settings, report);
    if (settings.generations > 0) report_evolution(settings, report);
  }
  settings.print(report);
  return 0;
}
