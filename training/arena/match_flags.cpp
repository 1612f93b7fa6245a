#include "training/arena/match_flags.hpp"

#include <algorithm>
#include <iostream>

#include "engine/support/system.hpp"
#include "training/arena/archive.hpp"
#include "training/arena/match.hpp"
#include "training/arena/summary.hpp"
#include "training/arena/table_adjudicator.hpp"
#include "training/arena/time_control.hpp"
#include "training/games/opening_sets.hpp"

namespace damier::arena {
namespace {

constexpr std::int64_t kMaxGames = 100'000'000;
constexpr std::int64_t kGamesForSequentialTest = 100'000;

int parse_plies(std::string_view flag, std::string_view text, int least) {
  return static_cast<int>(parse_integer(fmt::format("the plies of {}", flag), text, least, 10'000));
}

Score parse_score(std::string_view flag, std::string_view text, Score least) {
  return static_cast<Score>(parse_integer(fmt::format("the score of {}", flag), text, least, kWin));
}

Sprt parse_sprt(Arguments values) {
  const Sprt sprt{parse_real("ELO0 of --sprt", values[0], -1000, 1000),
                  parse_real("ELO1 of --sprt", values[1], -1000, 1000)};
  if (sprt.elo0 >= sprt.elo1) throw Error("--sprt needs ELO0 below ELO1");
  return sprt;
}

Path state_beside(const MatchFiles& files) {
  for (const Path& path : {files.pdn, files.json})
    if (!path.empty() && !is_stream(path)) return Path(path) += ".resume";
  return {};
}

void expect_distinct(const std::vector<Path>& paths) {
  std::set<Path> seen;
  for (const Path& path : paths) {
    if (path.empty() || is_stream(path)) continue;
    std::error_code error;
    const Path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
    if (!error && !seen.insert(whole).second) throw UsageError("{} is named for two purposes", path.string());
  }
}

}  // namespace

MatchFlags::MatchFlags(CommandLine& line) {
  for (const LimitKind& kind : kLimitKinds)
    line.option(fmt::format("{}", kind.name), fmt::format("{}", kind.value_name), fmt::format("{}", kind.help),
                [this, &kind](const std::string& value) { set_limit(limits_, kind.name, value); });
  add_schedule_flags(line);
  add_referee_flags(line);
  add_adjudication_flags(line);
  add_file_flags(line);
}

void MatchFlags::add_schedule_flags(CommandLine& line) {
  line.option("games", "N", "games for each pairing (default: every opening with both colours)",
              [this](const std::string& value) { settings_.games = parse_integer("--games", value, 1, kMaxGames); });
  line.text("openings", settings_.openings_name, "3move|2move|11man|FILE", "ballots, or a file of FENs or PDN");
  line.option("opening-plies", "N", "play only so much of each opening",
              [this](const std::string& value) { opening_plies_ = parse_plies("--opening-plies", value, 0); });
  line.option("seed", "N", "shuffles the openings (default 1 for ballots; a file keeps its order)",
              [this](const std::string& value) { seed_ = parse_integer("--seed", value, 0, INT64_MAX); });
  line.integer("concurrency", settings_.concurrency, 1, 256, "games at a time");
  line.word_groups(
      "sprt", "ELO0 ELO1", "stop once the lead is shown to be ELO0 or ELO1",
      [this](Arguments values) { settings_.sprt = parse_sprt(values); }, 2);
  line.real("sprt-error", sprt_error_, 0.0001, 0.4, "the test's chance of each wrong decision");
}

void MatchFlags::add_referee_flags(CommandLine& line) {
  Rulebook& rulebook = settings_.rulebook;
  line.option("time-margin", "MS", "by how much a clock or a move's time may be passed (default 0)",
              [&rulebook](const std::string& value) {
                rulebook.time_margin = Milliseconds(parse_real("--time-margin", value, 0, 1e9));
              });
  line.option("timeout", "S",
              "seconds until an engine is taken to hang (default 15 to start, 60 at a depth or node count, and 5 "
              "beyond five times --movetime)",
              [&rulebook](const std::string& value) {
                rulebook.time_to_start = rulebook.time_past_move_time = rulebook.time_for_untimed_move =
                    Seconds(parse_real("--timeout", value, 0.001, 1e9));
              });
}

// Each of these flags adds an Adjudicator to the rulebook, which is all that the rest of the arena knows of it.
void MatchFlags::add_adjudication_flags(CommandLine& line) {
  std::vector<Adjudicator>& adjudicators = settings_.rulebook.adjudicators;
  line.option("max-plies", "N", "call a game drawn at this length", [&adjudicators](const std::string& value) {
    adjudicators.push_back(draw_by_length(parse_plies("--max-plies", value, 1)));
  });
  const auto add_draw = [&adjudicators](Arguments values) {
    constexpr std::string_view kFlag = "--adjudicate-draw";
    adjudicators.push_back(draw_by_scores(parse_plies(kFlag, values[0], 0), parse_plies(kFlag, values[1], 2),
                                          parse_score(kFlag, values[2], 0)));
  };
  line.word_groups("adjudicate-draw", "FROM PLIES CP", "a draw, from ply FROM on, after PLIES scores within CP",
                   add_draw, 3);
  const auto add_win = [&adjudicators](Arguments values) {
    constexpr std::string_view kFlag = "--adjudicate-win";
    adjudicators.push_back(win_by_scores(parse_plies(kFlag, values[0], 2), parse_score(kFlag, values[1], 1)));
  };
  line.word_groups("adjudicate-win", "PLIES CP", "a win after PLIES scores that give one side CP or more", add_win, 2);
  line.flag("adjudicate-endgames", adjudicate_endgames_, "end a game as soon as the endgame tables know its result");
  line.path("adjudicate-path", endgame_folder_, "DIR", "the same, with these tables added to the built-in ones");
}

void MatchFlags::add_file_flags(CommandLine& line) {
  MatchFiles& files = settings_.files;
  line.path("pdn", files.pdn, "FILE", "add the games to this file");
  line.text("event", settings_.event, "TEXT", "the games' Event tag");
  line.path("json", files.json, "FILE", "keep the standings in this file");
  line.path("log", files.log, "FILE", "add every line to and from the engines to this file");
  line.path("state", files.state, "FILE", "what --resume reads (default: the PDN or JSON file's name + .resume)");
  line.flag("resume", settings_.resume, "go on with a match that was stopped or killed");
}

Limits MatchFlags::common_limits() const { return limits_.any() ? limits_ : Limits{.move_time = Milliseconds(100)}; }

MatchSettings MatchFlags::settings(std::vector<Entrant> entrants) const {
  MatchSettings settings = settings_;
  settings.entrants = std::move(entrants);
  if (settings.sprt) settings.sprt->alpha = settings.sprt->beta = sprt_error_;
  // The tables know, and so come before any guess.
  if (auto& adjudicators = settings.rulebook.adjudicators; adjudicate_endgames_ || !endgame_folder_.empty())
    adjudicators.insert(adjudicators.begin(), result_by_endgame_tables(endgame_folder_));

  MatchFiles& files = settings.files;
  if (files.state.empty()) files.state = state_beside(files);
  if (settings.resume && files.state.empty()) throw UsageError("--resume needs the match's --pdn, --json or --state");
  const bool from_file = !names_ballots(settings.openings_name);
  expect_distinct({files.pdn, files.json, files.log, files.state, from_file ? settings.openings_name : ""});

  settings.openings = load_openings(settings.openings_name, opening_plies_);
  if (seed_ || !from_file) Random(seed_.value_or(1)).shuffle(settings.openings);
  if (settings.games == 0) {
    // Without a clock in the game, an opening that came again would only give the same games again.
    const bool open_ended = settings.sprt && std::ranges::any_of(settings.entrants, is_timed, &Entrant::limits);
    settings.games = open_ended ? kGamesForSequentialTest : 2 * std::ssize(settings.openings);
  }
  return settings;
}

int run_match(const MatchSettings& settings) {
  catch_interrupts();
  const Standings standings = play_match(settings, interrupted);
  std::cout << summary_text(standings, settings) << std::flush;
  if (is_settled(standings, settings)) return 0;
  throw Error("interrupted after {} games{}", standings.games(),
              settings.files.state.empty() ? "" : "; go on with --resume");
}

}  // namespace damier::arena
