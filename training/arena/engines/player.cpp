#include "training/arena/engines/player.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "training/arena/engines/program_player.hpp"

namespace damier::arena {
namespace {

enum class Protocol : std::uint8_t { uci, ugi, hub, checkerboard };
constexpr std::array<std::string_view, 4> kProtocolNames{"uci", "ugi", "hub", "checkerboard"};

struct EngineArguments : ProgramConfig {
  std::string name;
  Protocol protocol = Protocol::uci;
  MatchLimit limits;
  bool exact_time = false;
  bool ponders = false;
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
  if (key != "name" && key != "ponder") description.push_back(word);
  // An engine declares a book that its arguments ask for as its default.
  if (key == "arg" && lower_case(value).find("book") != std::string::npos) keeps_book = true;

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
  else if (key == "ponder")
    ponders = parse_boolean(key, value);
  else if (key.starts_with(kOption) && key != kOption)
    options.push_back({key.substr(kOption.size()), value});
  else
    throw Error(
        "unknown key {}; there are name, cmd, protocol, option.NAME, arg, dir, movetime, tc, depth, nodes, ponder "
        "and exact",
        in_quotes(key));
}

EngineArguments read_engine(const std::vector<std::string>& words, const MatchLimit& common_limits) {
  EngineArguments engine;
  for (const std::string& word : words) engine.read(word);
  if (engine.command.program.empty()) throw Error("cmd=PATH is missing");
  if (!engine.limits.any()) engine.limits = common_limits;
  const bool is_plug_in = engine.protocol == Protocol::checkerboard;
  if (is_plug_in && !engine.limits.is_timed())
    throw Error("a plug-in has no limit of depth or nodes; give it movetime=MS or tc=S+S");
  if (is_plug_in && !engine.command.arguments.empty()) throw Error("a plug-in takes no arg=");
  if (!is_plug_in && engine.exact_time) throw Error("exact= is only for plug-ins");
  if (engine.ponders && (is_plug_in || engine.protocol == Protocol::ugi))
    throw Error("the protocol {} has no pondering; give this engine ponder=false",
                kProtocolNames[static_cast<int>(engine.protocol)]);
  if (engine.ponders) engine.description.emplace_back("ponder=true");
  if (engine.ponders && engine.protocol == Protocol::uci) engine.options.push_back({"Ponder", "true"});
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

// The file that the system would run for a name.
Path on_search_path(const Path& program) {
  const char* const folders = std::getenv("PATH");
  if (folders == nullptr || program.has_parent_path()) return {};
  std::error_code ignored;
  for (const std::string_view folder : split(folders, ':'))
    if (std::filesystem::is_regular_file(folder / program, ignored)) return folder / program;
  return {};
}

// An engine runs in its folder, so that is where its arguments and options may name files.
std::vector<Path> inputs_of(const EngineArguments& engine) {
  const ProcessConfig& command = engine.command;
  std::vector<Path> inputs{command.folder, command.program, command.folder / command.program};
  if (std::error_code ignored;
      std::ranges::none_of(inputs, [&](const Path& path) { return std::filesystem::is_regular_file(path, ignored); }))
    inputs.push_back(on_search_path(command.program));
  for (const std::string& argument : command.arguments) inputs.push_back(command.folder / argument);
  for (const EngineOption& option : engine.options) inputs.push_back(command.folder / option.value);
  return inputs;
}

std::string absolute_description_of(const EngineArguments& engine) {
  std::vector<std::string> words;
  for (const std::string& word : engine.description) {
    const std::size_t start = word.find('=') + 1;
    const std::string key = word.substr(0, start);
    std::string value = word.substr(start);
    if (key == "cmd=" || key == "arg=" || key.starts_with("option."))
      value = absolute_or_same(value, engine.command.folder);
    if (key == "cmd=" || key == "dir=") value = absolute_or_same(value);
    words.push_back(key + value);
  }
  return join(words, " ");
}

std::unique_ptr<Player> start_engine(EngineArguments engine, const Path& host, const EngineHooks& hooks,
                                     Milliseconds timeout) {
  ProcessConfig& command = engine.command = located(engine.command);
  const bool is_plug_in = engine.protocol == Protocol::checkerboard;
  if (is_plug_in) {
    command = {host, {std::string(kHostCommand), std::filesystem::absolute(command.program)}, command.folder};
    if (engine.exact_time) command.arguments.emplace_back("--exact");
    if (!engine.keeps_book) command.arguments.emplace_back("--no-book");
  }
  const Dialect dialect = engine.protocol == Protocol::hub   ? hub_dialect()
                          : engine.protocol == Protocol::ugi ? ugi_dialect()
                                                             : uci_dialect();
  auto player = start_program(dialect, engine, hooks, timeout);
  if (is_plug_in) player->has_unchecked_options = false;  // Its host reads them back.
  if (engine.ponders && engine.protocol == Protocol::uci && player->has_unchecked_options)
    throw Error("it lists no option 'Ponder'");
  return player;
}

}  // namespace

std::vector<EngineConfig> parse_engine_configs(const std::vector<std::vector<std::string>>& groups,
                                               const MatchLimit& common_limits, const Path& host, bool keeps_books) {
  std::vector<EngineConfig> engines;
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::count(engines, name, &EngineConfig::name) > 0;
  };
  for (const std::vector<std::string>& words : groups) try {
      EngineArguments engine = read_engine(words, common_limits);
      engine.keeps_book |= keeps_books;
      std::string name = engine.name.empty() ? engine.command.program.stem().string() : engine.name;
      if (engine.name.empty() && is_taken(name)) name += fmt::format("-{}", engines.size() + 1);
      if (is_taken(name)) throw Error("the name {} is taken", in_quotes(name));
      engines.push_back({name, join(engine.description, " "), engine.limits,
                         [engine, host](const EngineHooks& hooks, Milliseconds timeout) {
                           return start_engine(engine, host, hooks, timeout);
                         },
                         engine.ponders, absolute_description_of(engine), inputs_of(engine)});
    } catch (const Error& error) {
      throw UsageError("--engine number {}: {}", engines.size() + 1, error.what());
    }
  return engines;
}

}  // namespace damier::arena
