#include "training/arena/resuming.hpp"

#include <algorithm>
#include <iostream>

#include "engine/storage/paths.hpp"

namespace damier::arena {
namespace {

// Empty if the match keeps none.
Path state_file_of(const MatchFiles& files) {
  if (!files.state.empty()) return files.state;
  for (const Path& path : {files.pdn, files.json})
    if (!path.empty() && !is_stream(path)) return Path(path) += ".resume";
  return {};
}

Path state_file_to_resume(const MatchFiles& files) {
  Path path = state_file_of(files);
  if (path.empty()) throw UsageError("--resume needs the match's --pdn, --json or --state");
  return path;
}

void enter(const Path& folder, MatchFiles& files) {
  for (Path* const output : {&files.pdn, &files.json, &files.log, &files.state})
    if (!output->empty()) *output = absolute(*output);
  current_path(folder);
}

void parse_changes(Arguments arguments, MatchFlags& flags) {
  CommandLine line("", "", {});
  add_changeable_flags(line, flags);
  line.parse(arguments);
}

// The files that the arguments name, if they resume a match and do not say what it is.
std::optional<MatchFiles> files_of_bare_resume(Arguments arguments) try {
  const auto has = [&](std::string_view word) { return std::ranges::count(arguments, word) > 0; };
  if (!has("--resume") || has("--help") || has("-h") || has("--version")) return std::nullopt;
  MatchFlags flags;
  parse_changes(arguments, flags);
  return flags.settings.files;
} catch (const UsageError&) {
  return std::nullopt;
}

// Returns the folder that the command was typed in.
Path read_saved_command(std::string_view program, CommandLine& line, MatchFlags& flags, const Path& state_file) {
  if (std::error_code unknown; !exists(state_file, unknown))
    throw Error("there is no match to resume: {} is missing", state_file.string());
  const MatchState state = load_state(state_file);
  const MatchCommand& command = state.command;
  if (command.runs.empty())
    throw Error("{}: it does not hold the match's command; repeat that, and add --resume", state_file.string());
  if (command.program != program) throw Error("{}: its match is one of {}", state_file.string(), command.program);
  std::cerr << printable(fmt::format("The match is: {} {}", program, join(command.runs.front(), " "))) << '\n';
  line.parse(command.runs.front());
  for (const std::vector<std::string>& changes : std::span(command.runs).subspan(1)) parse_changes(changes, flags);

  const Path folder = link_target(state_file).parent_path();
  const auto found = [&](const std::string& path) {
    return path.empty() ? "" : (folder / path_from(path)).lexically_normal();
  };
  MatchSettings& settings = flags.settings;
  settings.command = command;
  // A permission holds only for the run that it was given to.
  settings.allows_changed_inputs = false;
  settings.files = {found(state.paths.pdn), found(state.paths.json), found(state.paths.log), state_file};
  return found(state.paths.folder);
}

}  // namespace

MatchPlace read_match_command(std::string_view program, CommandLine& line, MatchFlags& flags, Arguments arguments) {
  MatchSettings& settings = flags.settings;
  if (const std::optional<MatchFiles> named = files_of_bare_resume(arguments)) {
    const Path folder = read_saved_command(program, line, flags, state_file_to_resume(*named));
    parse_changes(arguments, flags);
    if (std::error_code unknown; is_directory(folder, unknown)) enter(folder, settings.files);
  } else {
    line.parse(arguments);
    settings.command.program = program;
  }
  settings.command.runs.emplace_back(arguments.begin(), arguments.end());
  settings.files.state = settings.resume ? state_file_to_resume(settings.files) : state_file_of(settings.files);
  const MatchState saved = settings.resume ? find_state(settings.files.state).value_or(MatchState{}) : MatchState{};
  if (saved.standings.games() > 0 && saved.command.program.empty())
    std::cerr << "warning: this state has no checksums of the engines' files, and may have counted repeated games\n";
  settings.keeps_books = saved.keeps_books;
  return saved.place;
}

void return_if_inputs_are_in(const Path& folder, std::vector<Path> inputs, MatchFlags& flags) {
  inputs.insert(inputs.end(), {flags.openings_file(), flags.endgame_folder});
  const auto count_in = [&inputs](const Path& place) {
    std::error_code unknown;
    return std::ranges::count_if(inputs, [&](const Path& input) { return exists(place / input, unknown); });
  };
  if (folder.empty() || count_in(folder) <= count_in(".")) return;
  enter(folder, flags.settings.files);
  std::cerr << fmt::format("Reading the match's inputs from {}.\n", folder.string());
}

}  // namespace damier::arena
