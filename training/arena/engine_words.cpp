#include "training/arena/engine_words.hpp"

#include <algorithm>

#include "training/arena/engines/hub_player.hpp"
#include "training/arena/engines/plug_in_host.hpp"
#include "training/arena/engines/uci_player.hpp"
#include "training/arena/time_control.hpp"

namespace damier::arena {
namespace {

enum class Protocol : std::uint8_t { uci, ugi, hub, checkerboard };
constexpr std::array<std::string_view, 4> kProtocolNames{"uci", "ugi", "hub", "checkerboard"};

struct EngineWords {
  std::string name;
  Protocol protocol = Protocol::uci;
  Launch launch;
  std::vector<EngineOption> options;
  Limits limits;
  bool exact_time = false;
  std::vector<std::string> description;  // The words but for the name and the limit.

  void read(const std::string& word);
};

void EngineWords::read(const std::string& word) {
  constexpr std::string_view kOption = "option.";
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos) throw Error("expected KEY=VALUE, not {}", in_quotes(word));
  if (word.find_first_of("\r\n") != std::string::npos) throw Error("{} has a line break in it", in_quotes(word));
  const std::string key = word.substr(0, equals), value = word.substr(equals + 1);
  if (std::ranges::count(kLimitKinds, key, &LimitKind::name) > 0) return set_limit(limits, key, value);
  if (key != "name") description.push_back(word);

  if (key == "name")
    name = value;
  else if (key == "cmd")
    launch.program = value;
  else if (key == "arg")
    launch.arguments.push_back(value);
  else if (key == "dir")
    launch.folder = value;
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

EngineWords read_engine(const std::vector<std::string>& words, const Limits& common_limits) {
  EngineWords engine;
  for (const std::string& word : words) engine.read(word);
  if (engine.launch.program.empty()) throw Error("cmd=PATH is missing");
  if (!engine.limits.any()) engine.limits = common_limits;
  const bool is_plug_in = engine.protocol == Protocol::checkerboard;
  if (is_plug_in && !is_timed(engine.limits))
    throw Error("a plug-in has no limit of depth or nodes; give it movetime=MS or tc=S+S");
  if (is_plug_in && !engine.launch.arguments.empty()) throw Error("a plug-in takes no arg=");
  if (!is_plug_in && engine.exact_time) throw Error("exact= is only for plug-ins");
  return engine;
}

// The program is looked for in the engine's folder, then in ours; a bare name that is in neither, on the PATH.
Launch located(Launch launch) {
  std::error_code ignored;
  if (!launch.folder.empty() && !std::filesystem::is_directory(launch.folder, ignored))
    throw Error("dir={} is not a folder", launch.folder.string());
  if (const Path in_folder = launch.folder / launch.program; std::filesystem::is_regular_file(in_folder, ignored))
    launch.program = std::filesystem::absolute(in_folder);
  else if (launch.program.has_parent_path() || std::filesystem::is_regular_file(launch.program, ignored))
    launch.program = std::filesystem::absolute(launch.program);
  return launch;
}

std::unique_ptr<Player> start_engine(const EngineWords& engine, const Path& host, const Oversight& oversight) {
  const Launch launch = located(engine.launch);
  if (engine.protocol == Protocol::hub) return start_hub_player(launch, engine.options, oversight);
  if (engine.protocol != Protocol::checkerboard)
    return start_uci_player(engine.protocol == Protocol::ugi ? kUgi : kUci, launch, engine.options, oversight);
  Launch hosted{host, {std::string(kHostCommand), std::filesystem::absolute(launch.program)}, launch.folder};
  if (engine.exact_time) hosted.arguments.emplace_back("--exact");
  return start_uci_player(kHostedPlugIn, hosted, engine.options, oversight);
}

}  // namespace

std::vector<Entrant> entrants_from(const std::vector<std::vector<std::string>>& groups, const Limits& common_limits,
                                   const Path& host) {
  std::vector<Entrant> entrants;
  const auto is_taken = [&](const std::string& name) { return std::ranges::count(entrants, name, &Entrant::name) > 0; };
  for (const std::vector<std::string>& words : groups) try {
      const EngineWords engine = read_engine(words, common_limits);
      std::string name = engine.name.empty() ? engine.launch.program.stem().string() : engine.name;
      if (engine.name.empty() && is_taken(name)) name += fmt::format("-{}", entrants.size() + 1);
      if (is_taken(name)) throw Error("the name {} is taken", in_quotes(name));
      entrants.push_back(
          {name, join(engine.description, " "), engine.limits,
           [engine, host](const Oversight& oversight) { return start_engine(engine, host, oversight); }});
    } catch (const Error& error) {
      throw UsageError("--engine number {}: {}", entrants.size() + 1, error.what());
    }
  return entrants;
}

}  // namespace damier::arena
