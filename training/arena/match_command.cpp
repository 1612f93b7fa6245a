#include <algorithm>

#include "protocol/cli/flags.hpp"
#include "training/arena/commands.hpp"
#include "training/arena/engines/own_player.hpp"
#include "training/arena/match_flags.hpp"
#include "training/arena/time_control.hpp"

namespace damier::arena {
namespace {

constexpr std::string_view kBuiltIn = "built-in";

struct Side {
  Path network;
  std::vector<EngineOption> options;  // Its own, over those of both sides.
  Limits limits;

  void read(const std::string& word) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos) throw Error("expected NAME=VALUE, not {}", in_quotes(word));
    const std::string name = word.substr(0, equals), value = word.substr(equals + 1);
    if (std::ranges::count(kLimitKinds, name, &LimitKind::name) > 0) return set_limit(limits, name, value);
    Options trial;
    find_option(name).set(trial, value);
    options.push_back({name, value});
  }
};

// The trainer replaces a run's best.net, so it is the contents that tell one network from another.
std::string description_of(const Options& options) {
  constexpr std::size_t kLargestNetwork = 256 << 20;
  std::vector<std::string> words;
  for (const Option& option : option_table())
    if (option.get(options) != option.get({}))
      words.push_back(fmt::format("option.{}={}", option.name, option.get(options)));
  if (!options.weights_file.empty()) {
    std::uint64_t hash = 0;
    for (const unsigned char byte : read_file(options.weights_file, kLargestNetwork)) hash = scramble(hash + byte + 1);
    words.push_back(fmt::format("checksum={}", hash % 1'000'000'000));
  }
  return join(words, " ");
}

Entrant entrant_of(const Side& side, std::string name, Options options, const Limits& common_limits) {
  if (side.network != kBuiltIn) options.weights_file = side.network;
  for (const EngineOption& option : side.options) find_option(option.name).set(options, option.value);
  return {std::move(name), description_of(options), side.limits.any() ? side.limits : common_limits,
          [options](const Oversight& oversight) { return start_own_player(options, oversight); }};
}

}  // namespace

int match_command(Arguments arguments) {
  Side a, b;
  Options options;
  CommandLine line("damier-train match A.net B.net [options]",
                   "Plays a match between two networks, as damier-arena does between engines. The word built-in "
                   "stands for the engine's own network.",
                   {"damier-train match runs/first/best.net built-in --movetime 20 --concurrency 2",
                    "damier-train match new.net old.net --nodes 20000 --openings 11man --sprt 0 10",
                    "damier-train match paper.net paper.net --b Search=paper --b depth=4 --movetime 10"});
  line.operand("A.net", a.network);
  line.operand("B.net", b.network);
  MatchFlags flags(line);
  add_engine_flags(line, options, {"weights", "ponder", "multipv", "seed"});
  line.word_groups(
      "a", "NAME=VALUE", "an option or a limit for A alone; may be repeated",
      [&a](Arguments words) { a.read(words.front()); }, 1);
  line.word_groups(
      "b", "NAME=VALUE", "the same for B", [&b](Arguments words) { b.read(words.front()); }, 1);
  line.parse(arguments);
  if (a.network.empty() || b.network.empty()) throw UsageError("a network's path is empty");

  const bool alike = a.network == b.network;
  return run_match(flags.settings({entrant_of(a, alike ? "A" : a.network.string(), options, flags.common_limits()),
                                   entrant_of(b, alike ? "B" : b.network.string(), options, flags.common_limits())}));
}

}  // namespace damier::arena
