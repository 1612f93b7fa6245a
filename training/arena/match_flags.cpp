#include "training/arena/match_flags.hpp"

#include <algorithm>
#include <iostream>
#include <unordered_set>

#include "protocol/cli/output_flags.hpp"
#include "training/games/input_checksum.hpp"

namespace damier::arena {
namespace {

constexpr std::int64_t kMaxGames = 100'000'000;
constexpr std::int64_t kDefaultSprtGames = 100'000;
constexpr int kMaxPlies = 10'000;

int parse_plies(std::string_view flag, std::string_view text, int min) {
  return static_cast<int>(parse_integer(fmt::format("the plies of {}", flag), text, min, kMaxPlies));
}

Score parse_score(std::string_view flag, std::string_view text, Score min) {
  return static_cast<Score>(parse_integer(fmt::format("the score of {}", flag), text, min, kWin));
}

Sprt parse_sprt(Arguments values) {
  const Sprt sprt{parse_real("ELO0 of --sprt", values[0], -1000, 1000),
                  parse_real("ELO1 of --sprt", values[1], -1000, 1000)};
  if (sprt.elo0 >= sprt.elo1) throw Error("--sprt needs ELO0 below ELO1");
  return sprt;
}

void add_schedule_flags(CommandLine& line, MatchFlags& flags) {
  for (const LimitKind& kind : kLimitKinds)
    line.option(std::string(kind.name), std::string(kind.value_name), std::string(kind.help),
                [&](const std::string& value) { set_limit(flags.limits, kind.name, value); });
  line.flag("ponder", flags.ponder, "let the engines think in the opponent's time; a game then needs two cores");
  line.text("openings", flags.settings.openings_name, "NAME|FILE",
            "the ballots 3move, 2move, 11man or 11man-acf, or a file of FENs or PDN");
  line.integer("opening-plies", flags.opening_plies, 0, kMaxPlies, "play only so much of each opening");
  line.integer("seed", flags.seed, 0, INT64_MAX,
               "shuffles the openings (default 1 for ballots; a file keeps its order)");
}

void add_adjudication_flags(CommandLine& line, MatchFlags& flags) {
  // Each of these adds an Adjudicator, which is all that the rest of the arena knows of the flag.
  std::vector<Adjudicator>& adjudicators = flags.settings.referee.adjudicators;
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
  line.flag("adjudicate-endgames", flags.adjudicate_endgames,
            "end a game as soon as the endgame tables know its result");
  line.path("adjudicate-path", flags.endgame_folder, "DIR", "the same, with these tables added to the built-in ones");
}

std::optional<Sprt> sprt_of(const MatchFlags& flags) {
  std::optional<Sprt> sprt = flags.settings.sprt;
  if (!sprt && flags.sprt_model) throw UsageError("--sprt-model needs --sprt");
  if (!sprt) return sprt;
  sprt->error = flags.sprt_error;
  sprt->model = flags.sprt_model.value_or(sprt->model);
  if (sprt->model == Sprt::Model::normalized && std::max(-sprt->elo0, sprt->elo1) > Sprt::kMaxNormalizedElo)
    throw UsageError("in normalized Elo, --sprt takes values from -{0} to {0}", Sprt::kMaxNormalizedElo);
  return sprt;
}

// An engine's folder is often the match's too, and so is not guarded.
void add_inputs(MatchSettings& settings, std::size_t reader, std::span<const Path> paths) {
  for (const Path& path : paths) {
    if (std::error_code unknown; !is_directory(path, unknown)) settings.files.guard.reads(path);
    if (settings.files.state.empty()) continue;
    if (const auto checksum = input_checksum(path)) settings.inputs.push_back({reader, path.string(), *checksum});
  }
}

// Without a clock, a position that came again would only give the same two games again.
void play_each_opening_once(MatchSettings& settings) {
  const std::int64_t asked = settings.games;
  std::vector<std::uint32_t>& places = settings.distinct_openings;
  std::unordered_set<std::uint64_t> seen;
  for (std::uint32_t place = 0; place < settings.openings.size() && (asked == 0 || 2 * std::ssize(places) < asked);
       ++place)
    if (seen.insert(settings.openings[place].position().hash()).second) places.push_back(place);
  if (asked > 0 && asked <= 2 * std::ssize(places)) return;
  settings.games = 2 * std::ssize(places);
  if (asked > 0)
    std::cerr << fmt::format(
        "At a fixed depth or node count these openings give only {} different games, so no more are played.\n",
        settings.games);
}

}  // namespace

void add_changeable_flags(CommandLine& line, MatchFlags& flags) {
  line.integer("games", flags.games, 1, kMaxGames, "games for each pairing (default: every opening with both colours)");
  line.integer("concurrency", flags.settings.concurrency, 1, 256, "games at a time");
  line.word_groups(
      "sprt", "ELO0 ELO1", "stop once the lead is shown to be ELO0 or ELO1",
      [&flags](Arguments values) { flags.settings.sprt = parse_sprt(values); }, 2);
  line.option(
      "sprt-model", join(kSprtModelNames, "|"), "the Elo of --sprt; fastchess's default is normalized",
      [&flags](const std::string& value) {
        const std::string name = lower_case(value) == "normalised" ? "normalized" : value;
        flags.sprt_model = static_cast<Sprt::Model>(parse_choice("--sprt-model", name, kSprtModelNames));
      },
      std::string(name_of(Sprt{}.model)));
  line.real("sprt-error", flags.sprt_error, 0.0001, 0.4, "the test's chance of each wrong decision");
  RefereeSettings& referee = flags.settings.referee;
  line.real("time-margin", referee.time_margin, 0, 1e9, "milliseconds by which a clock or a move's time may be passed");
  line.option("timeout", "S",
              "seconds until an engine is taken to hang (default 15 to start, 60 at a depth or node count, and 5 "
              "beyond five times --movetime)",
              [&referee](const std::string& value) {
                referee.startup_timeout = referee.move_time_timeout = referee.untimed_move_timeout =
                    Seconds(parse_real("--timeout", value, 0.001, 1e9));
              });
  MatchFiles& files = flags.settings.files;
  line.path("pdn", files.pdn, "FILE", "add the games to this file");
  line.text("event", flags.settings.event, "TEXT", "the games' Event tag");
  line.path("json", files.json, "FILE", "keep the standings in this file");
  line.path("log", files.log, "FILE", "add every line to and from the engines to this file");
  line.path("state", files.state, "FILE", "what --resume reads (default: the PDN or JSON file's name + .resume)");
  line.flag("resume", flags.settings.resume,
            "go on with a match that was stopped, or give it more --games; it needs only its --pdn, --json or --state");
  line.flag("allow-changed-inputs", flags.settings.allows_changed_inputs,
            "resume although a file of an engine has changed");
  add_overwrite_flag(line, files.guard);
}

void add_match_flags(CommandLine& line, MatchFlags& flags) {
  add_schedule_flags(line, flags);
  add_adjudication_flags(line, flags);
  add_changeable_flags(line, flags);
}

MatchSettings settings_of(const MatchFlags& flags, std::vector<EngineConfig> engines) {
  MatchSettings settings = flags.settings;
  settings.engines = std::move(engines);
  settings.games = flags.games.value_or(0);
  settings.sprt = sprt_of(flags);
  // The tables know, and so come before any guess.
  if (auto& adjudicators = settings.referee.adjudicators; flags.adjudicate_endgames || !flags.endgame_folder.empty())
    adjudicators.insert(adjudicators.begin(), result_by_endgame_tables(flags.endgame_folder));

  settings.files.guard.reads(flags.openings_file());
  settings.files.guard.reads(flags.endgame_folder);
  for (std::size_t engine = 0; engine < settings.engines.size(); ++engine)
    add_inputs(settings, engine, settings.engines[engine].inputs);
  add_inputs(settings, settings.engines.size(), std::array{flags.endgame_folder});

  settings.openings = load_opening_list(settings.openings_name, flags.opening_plies);
  if (flags.seed || flags.openings_file().empty()) settings.openings.shuffle(Random(flags.seed.value_or(1)));
  if (!settings.is_timed())
    play_each_opening_once(settings);
  else if (settings.games == 0)
    settings.games = settings.sprt ? kDefaultSprtGames : 2 * std::ssize(settings.openings);
  return settings;
}

}  // namespace damier::arena
