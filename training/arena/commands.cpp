#include <algorithm>
#include <iostream>
#include <iterator>

#include "engine/support/system.hpp"
#include "protocol/cli/output_flags.hpp"
#include "training/arena/resuming.hpp"
#include "training/games/input_checksum.hpp"

namespace damier::arena {
namespace {

// Plays the match until it ends or is interrupted, prints the summary, and gives the exit status.
int run_match(const MatchSettings& settings) {
  catch_interrupts();
  const Standings standings = play_match(settings, interrupted);
  std::cout << summary_text(standings, settings) << std::flush;
  if (is_finished(standings, settings)) return 0;
  throw Error("interrupted after {} games{}", standings.games(),
              settings.files.state.empty() ? "" : "; go on with --resume");
}

// One side of damier-train match.
struct Side {
  Path network;
  std::vector<EngineOption> options;  // Its own, over those of both sides.
  MatchLimit limits;

  void read(const std::string& word) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos) throw Error("expected NAME=VALUE, not {}", in_quotes(word));
    const std::string name = word.substr(0, equals), value = word.substr(equals + 1);
    if (is_limit_kind(name)) return set_limit(limits, name, value);
    Options trial;
    find_option(name).set(trial, value);
    options.push_back({name, value});
  }

  [[nodiscard]] Options options_over(Options common) const {
    if (network != "built-in") common.weights_file = network.string();
    for (const EngineOption& option : options) find_option(option.name).set(common, option.value);
    return common;
  }

  [[nodiscard]] EngineConfig config(std::string name, const Options& common, const MatchLimit& common_limits) const {
    return own_engine_config(std::move(name), options_over(common), limits.any() ? limits : common_limits);
  }
};

}  // namespace

#ifdef __linux__
int arena_command(Arguments arguments) {
  if (!arguments.empty() && arguments.front() == kHostCommand) return host_command(arguments.subspan(1));

  std::vector<std::vector<std::string>> engines;
  std::vector<std::string> for_each;
  MatchFlags flags;
  CommandLine line(
      "damier-arena --engine KEY=VALUE... --engine KEY=VALUE... [options]",
      "Plays matches between checkers engines, as their referee. The keys of an engine:\n"
      "  cmd=PATH            the program or plug-in\n"
      "  name=NAME           what the results call it (default: the file's name)\n"
      "  protocol=P          uci (default), ugi, hub or checkerboard\n"
      "  option.NAME=VALUE   sets one of its options\n"
      "  arg=WORD            an argument for the program; may be repeated\n"
      "  dir=FOLDER          where it runs\n"
      "  movetime=, tc=, depth= or nodes=   a limit of its own, instead of the match's\n"
      "  ponder=true|false   whether it thinks in the opponent's time; for uci and hub\n"
      "  exact=true          tells a plug-in that movetime is a limit, not an average",
      {"damier-arena --engine name=new cmd=./damier --engine name=old cmd=old/damier --tc 2+0.02 --sprt 0 10",
       "damier-arena --engine cmd=damier --engine cmd=other.so protocol=checkerboard option.hashsize=64 \\\n"
       "      --movetime 50 --concurrency 2 --pdn games.pdn --json result.json",
       "damier-arena --resume --pdn games.pdn --games 2000"});
  line.word_groups("engine", "KEY=VALUE...", "an engine; two or more play all against all",
                   [&](Arguments words) { engines.emplace_back(words.begin(), words.end()); });
  line.word_groups("each", "KEY=VALUE...", "keys for every engine",
                   [&](Arguments words) { for_each.insert(for_each.end(), words.begin(), words.end()); });
  line.flag("gauntlet", flags.settings.gauntlet, "the first engine plays the others, who do not meet");
  add_match_flags(line, flags);
  const MatchPlace saved = read_match_command("damier-arena", line, flags, arguments);
  if (engines.size() < 2 || engines.size() > kMaxEngines)
    throw UsageError("a match needs from 2 to {} engines, each given by --engine", kMaxEngines);

  if (flags.ponder) for_each.insert(for_each.begin(), "ponder=true");
  for (std::vector<std::string>& words : engines) words.insert(words.begin(), for_each.begin(), for_each.end());
  // By this name the program is found even if its file is replaced during the match.
  const auto configs_here = [&] {
    return parse_engine_configs(engines, flags.common_limits(), "/proc/self/exe", flags.settings.keeps_books);
  };
  std::vector<Path> inputs;
  for (const EngineConfig& engine : configs_here()) std::ranges::copy(engine.inputs, std::back_inserter(inputs));
  return_if_inputs_are_in(path_from(saved.folder), inputs, flags);
  return run_match(settings_of(flags, configs_here()));
}
#endif

int match_command(Arguments arguments) {
  Side a, b;
  MatchFlags flags;
  Options options;
  CommandLine line("damier-train match A.net B.net [options]",
                   "Plays a match between two networks, as damier-arena does between engines. The word built-in "
                   "stands for the engine's own network.",
                   {"damier-train match runs/first/best.net built-in --movetime 20 --concurrency 2",
                    "damier-train match new.net old.net --nodes 20000 --openings 11man --sprt 0 10",
                    "damier-train match paper.net paper.net --b Search=paper --b depth=4 --movetime 10"});
  line.operand("A.net", a.network);
  line.operand("B.net", b.network);
  add_match_flags(line, flags);
  add_engine_flags(line, options, {"weights", "ponder", "multipv", "seed"});
  line.word_groups(
      "a", "NAME=VALUE", "an option or a limit for A alone; may be repeated",
      [&a](Arguments words) { a.read(words.front()); }, 1);
  line.word_groups(
      "b", "NAME=VALUE", "the same for B", [&b](Arguments words) { b.read(words.front()); }, 1);
  const MatchPlace saved = read_match_command("damier-train match", line, flags, arguments);
  if (a.network.empty() || b.network.empty()) throw UsageError("a network's path is empty");
  options.ponder = flags.ponder;

  std::vector<Path> inputs = engine_inputs(a.options_over(options));
  std::ranges::move(engine_inputs(b.options_over(options)), std::back_inserter(inputs));
  return_if_inputs_are_in(path_from(saved.folder), inputs, flags);
  // The networks are called by their paths, as those were first typed.
  std::vector<std::string> names{a.network.string(), b.network.string()};
  if (a.network == b.network) names = {"A", "B"};
  if (saved.names.size() == names.size()) names = saved.names;
  for (const Side* side : {&a, &b})
    if (side->options_over(options).weights_file.empty())
      flags.settings.inputs.push_back({side == &a ? 0U : 1U, "the built-in network", built_in_network_checksum()});
  return run_match(settings_of(
      flags, {a.config(names[0], options, flags.common_limits()), b.config(names[1], options, flags.common_limits())}));
}

}  // namespace damier::arena
