#include "protocol/cli/output_flags.hpp"

#include <algorithm>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/notation/pdn/writer.hpp"

namespace damier {
namespace {

// A game of chess has tags as well, but none of its moves can be read.
bool is_checkers(const pdn::Entry& entry) {
  const pdn::Record& game = entry.record;
  return !game.line.plies.empty() || (entry.errors.empty() && !game.tags.empty()) ||
         game.tag("GameType").starts_with("21");
}

bool holds_game(const Path& path) {
  constexpr std::size_t kGamesToTry = 100;
  pdn::Reader reader(path);
  auto entry = reader.next();
  if (!entry) return true;  // It is blank.
  for (; entry && entry->number <= kGamesToTry; entry = reader.next())
    if (is_checkers(*entry)) return true;
  return false;
}

}  // namespace

void add_overwrite_flag(CommandLine& line, OutputGuard& guard) {
  line.flag("overwrite", guard.overwrite,
            "let an output replace a file that exists; a file that is added to keeps what it has");
}

std::vector<Path> engine_inputs(const Options& options) {
  std::vector<Path> inputs;
  for (const Option& option : option_table())
    if (option.is_path()) inputs.push_back(path_from(option.get(options)));
  return inputs;
}

void add_engine_inputs(OutputGuard& guard, const Options& options) {
  if (!options.endgame_path.empty()) require_table_folder(path_from(options.endgame_path));
  for (const Path& input : engine_inputs(options)) guard.reads(input);
}

FileKind pdn_to_append_to() { return {"a PDN file", holds_game}; }

std::string bytes_to_append(const AppendedOutput& file, std::string_view games) {
  constexpr std::uint64_t kLastBytes = 4096;
  const std::string end = file.bytes_at(file.size() - std::min(file.size(), kLastBytes), kLastBytes);
  return file.encode(pdn::separator_after(file.decode(end)).append(games));
}

}  // namespace damier
