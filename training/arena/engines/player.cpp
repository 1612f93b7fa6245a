#include "training/arena/engines/player.hpp"

#include <charconv>

#include "engine/notation/fen.hpp"
#include "engine/support/error.hpp"

namespace damier::arena {
namespace {

enum class Protocol : std::uint8_t { uci, ugi, hub, checkerboard };
constexpr std::array<std::string_view, 4> kProtocolNames{"uci", "ugi", "hub", "checkerboard"};

struct EngineArguments {
  std::string name;
  Protocol protocol = Protocol::uci;
  ProcessConfig command;
  EngineOptions options;
  Limits limits;
  bool exact_time = false;
  std::vector<std::string> description;  // The words but for the name and the limit.

  void read(const std::string& word);
};

void EngineArguments::read(const std::string& word) {
  constexpr std::string_view kOption = "option.";
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos) throw Error("expected KEY=VALUE, not {}", in_quotes(word));
  if (word.find_first_of("\r\n") != std::string::npos) throw Error("{} has a line break in it", in_quotes(word));
  const std::string key = word.substr(0, equals), value = word.substr(equals + 1);
  if (is_limit_kind(key)) return set_limit(limits, key, value);
  if (key != "name") description.push_back(word);

  if (key == "name")
    name = value;
  else if (key == "cmd")
    command.program = value;
  else if (key == "arg")
    command.arguments.push_back(value);
  else if (key == "dir")
    command.folder = value;
  else if (key == "protocol")
    protocol = static_cast<Protocol>(parse_choice(key, value, kProtocolNames));
  else if (key == "exact")
    exact_time = parse_boolean(key, value);
  else if (key.starts_with(kOption) && key != kOption)
    options.push_back({key.substr(kOption.size()), value});
  else
    throw Error(
        "unknown key {}; there are name, cmd, protocol, option.NAME, arg, dir, movetime, tc, depth, nodes and exact",
        in_quotes(key));
}

EngineArguments read_engine(const std::vector<std::string>& words, const Limits& common_limits) {
  EngineArguments engine;
  for (const std::string& word : words) engine.read(word);
  if (engine.command.program.empty()) throw Error("cmd=PATH is missing");
  if (!engine.limits.any()) engine.limits = common_limits;
  const bool is_plug_in = engine.protocol == Protocol::checkerboard;
  if (is_plug_in && !is_timed(engine.limits))
    throw Error("a plug-in has no limit of depth or nodes; give it movetime=MS or tc=S+S");
  if (is_plug_in && !engine.command.arguments.empty()) throw Error("a plug-in takes no arg=");
  if (!is_plug_in && engine.exact_time) throw Error("exact= is only for plug-ins");
  return engine;
}

// The program is looked for in the engine's folder, then in ours; a bare name that is in neither, on the PATH.
ProcessConfig located(ProcessConfig command) {
  std::error_code ignored;
  if (!command.folder.empty() && !std::filesystem::is_directory(command.folder, ignored))
    throw Error("dir={} is not a folder", command.folder.string());
  if (const Path in_folder = command.folder / command.program; std::filesystem::is_regular_file(in_folder, ignored))
    command.program = std::filesystem::absolute(in_folder);
  else if (command.program.has_parent_path() || std::filesystem::is_regular_file(command.program, ignored))
    command.program = std::filesystem::absolute(command.program);
  return command;
}

std::unique_ptr<Player> start_engine(const EngineArguments& engine, const Path& host, const EngineHooks& hooks,
                                     Milliseconds timeout) {
  const ProcessConfig command = located(engine.command);
  if (engine.protocol == Protocol::hub) return start_hub_player(command, engine.options, hooks, timeout);
  if (engine.protocol != Protocol::checkerboard)
    return start_uci_player(engine.protocol == Protocol::ugi ? kUgi : kUci, command, engine.options, hooks, timeout);
  ProcessConfig hosted{host, {std::string(kHostCommand), std::filesystem::absolute(command.program)}, command.folder};
  if (engine.exact_time) hosted.arguments.emplace_back("--exact");
  return start_uci_player(kHostedPlugIn, hosted, engine.options, hooks, timeout);
}

}  // namespace

std::vector<std::string> unlisted(const EngineOptions& options, const std::vector<std::string>& listed) {
  std::vector<std::string> names;
  for (const EngineOption& option : options)
    if (std::ranges::find(listed, lower_case(option.name), lower_case) == listed.end()) names.push_back(option.name);
  return names;
}

Move legal_move_in(std::string_view text, const Position& position, Move (*read)(const Position&, std::string_view)) {
  try {
    return read(position, text);
  } catch (const Error& error) {
    throw ForfeitError(Termination::illegal, fmt::format("{}, in {}", error.what(), to_fen(position)));
  }
}

std::vector<EngineConfig> parse_engine_configs(const std::vector<std::vector<std::string>>& groups,
                                               const Limits& common_limits, const Path& host) {
  std::vector<EngineConfig> engines;
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::count(engines, name, &EngineConfig::name) > 0;
  };
  for (const std::vector<std::string>& words : groups) try {
      const EngineArguments engine = read_engine(words, common_limits);
      std::string name = engine.name.empty() ? engine.command.program.stem().string() : engine.name;
      if (engine.name.empty() && is_taken(name)) name += fmt::format("-{}", engines.size() + 1);
      if (is_taken(name)) throw Error("the name {} is taken", in_quotes(name));
      engines.push_back({name, join(engine.description, " "), engine.limits,
                         [engine, host](const EngineHooks& hooks, Milliseconds timeout) {
                           return start_engine(engine, host, hooks, timeout);
                         }});
    } catch (const Error& error) {
      throw UsageError("--engine number {}: {}", engines.size() + 1, error.what());
    }
  return engines;
}

namespace {

constexpr std::int64_t kMaxSeconds = 1'000'000;

Clock parse_clock(std::string_view text) {
  Clock clock;
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    clock.moves_to_go = static_cast<int>(parse_integer("the moves of tc", text.substr(0, slash), 1, 1000));
    text.remove_prefix(slash + 1);
  }
  const std::size_t plus = text.find('+');
  clock.remaining = Seconds(parse_real("the seconds of tc", text.substr(0, plus), 0.001, kMaxSeconds));
  if (plus != std::string_view::npos)
    clock.increment = Seconds(parse_real("the increment of tc", text.substr(plus + 1), 0, kMaxSeconds));
  return clock;
}

std::string clock_text(const Clock& clock) {
  // A saved match is known by this text, and fmt would write some numbers differently.
  const auto shortest = [](Seconds time) {
    std::array<char, 32> digits{};
    return std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), time.count()).ptr);
  };
  return fmt::format("{}{}+{}", clock.moves_to_go ? fmt::format("{}/", *clock.moves_to_go) : "",
                     shortest(clock.remaining), shortest(clock.increment));
}

}  // namespace

void set_limit(Limits& limits, std::string_view kind, std::string_view value) {
  if (limits.any()) throw Error("only one of movetime, tc, depth and nodes may be given");
  if (kind == "movetime")
    limits.move_time = std::chrono::milliseconds(parse_integer(kind, value, 1, kMaxSeconds * 1000));
  if (kind == "tc") limits.clock = parse_clock(value);
  if (kind == "depth") limits.depth = static_cast<int>(parse_integer(kind, value, 1, kMaxDepth));
  if (kind == "nodes") limits.nodes = parse_integer(kind, value, 1, 1'000'000'000'000);
}

std::string limit_text(const Limits& limits) {
  if (limits.clock) return "tc=" + clock_text(*limits.clock);
  if (limits.move_time) return fmt::format("movetime={}", static_cast<std::int64_t>(limits.move_time->count()));
  return limits.depth ? fmt::format("depth={}", *limits.depth) : fmt::format("nodes={}", limits.nodes.value_or(0));
}

}  // namespace damier::arena
