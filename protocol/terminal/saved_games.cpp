#include "protocol/terminal/saved_games.hpp"

#include <algorithm>

#include "engine/notation/pdn/writer.hpp"
#include "engine/storage/paths.hpp"
#include "protocol/cli/output_flags.hpp"
#include "protocol/terminal/game_settings.hpp"

namespace damier::play {
namespace {

constexpr Seconds kWaitForOtherWriter{2};

bool continues(const pdn::Record& later, const pdn::Record& earlier) {
  const auto keeps_tag = [&](const pdn::Tag& tag) {
    const bool is_writers = tag.name == "GameType" || tag.name == "FEN" || (tag.name == "Result" && tag.value == "*");
    return is_writers || is_setting(tag) || later.tag(tag.name) == tag.value;
  };
  const auto &plies = later.line.plies, &earlier_plies = earlier.line.plies;
  return later.start == earlier.start && later.line.preface == earlier.line.preface &&
         std::ranges::all_of(earlier.tags, keeps_tag) && earlier_plies.size() <= plies.size() &&
         std::equal(earlier_plies.begin(), earlier_plies.end(), plies.begin());
}

// With --overwrite, games are also added to a file that is not PDN.
pdn::Entry last_game_of(const AppendedOutput& file) try {
  return file.size() > 0 ? load_game(file.path(), std::nullopt).entry : pdn::Entry();
} catch (const Error&) {
  return {};
}

}  // namespace

Path plain_path(const Path& path) {
  std::error_code unknown;
  return std::filesystem::absolute(path, unknown).lexically_normal();
}

Path typed_path(std::string_view text) { return path_from(with_home_expanded(unquoted(text))); }

AppendedOutput open_for_games(OutputGuard guard, std::string_view flag, const Path& file) {
  return guard.appending(flag, file, pdn_to_append_to(), kWaitForOtherWriter);
}

std::size_t save_game(AppendedOutput file, const pdn::Record& record, bool was_saved_there) {
  const pdn::Entry last = last_game_of(file);
  const std::string text = pdn::to_pdn(record);
  if (was_saved_there && continues(record, last.record) && file.replace_end(pdn::to_pdn(last.record), text))
    return last.number;
  file.append_bytes(bytes_to_append(file, text));
  return last.number + 1;
}

LoadedGame load_game(const Path& file, std::optional<std::size_t> number) {
  LoadedGame found;
  pdn::Reader reader(file);
  while (auto entry = reader.next())
    if (++found.games_in_file == number || !number) found.entry = std::move(*entry);
  if (found.games_in_file == 0) throw Error("{}: it holds no game", file.string());
  if (found.entry.number == 0) throw Error("{}: its last game is number {}", file.string(), found.games_in_file);
  return found;
}

}  // namespace damier::play
