#include "protocol/terminal/saved_games.hpp"

#include <algorithm>

#include "engine/notation/pdn/writer.hpp"
#include "engine/storage/text_file.hpp"

namespace damier::play {
namespace {

constexpr std::size_t kLargestSavedFile = 64 << 20;

bool continues(const pdn::Record& later, const pdn::Record& earlier) {
  const auto keeps_tag = [&](const pdn::Tag& tag) {
    const bool is_writers = tag.name == "GameType" || tag.name == "FEN" || (tag.name == "Result" && tag.value == "*");
    return is_writers || later.tag(tag.name) == tag.value;
  };
  const auto &plies = later.line.plies, &earlier_plies = earlier.line.plies;
  return later.start == earlier.start && later.line.preface == earlier.line.preface &&
         std::ranges::all_of(earlier.tags, keeps_tag) && earlier_plies.size() <= plies.size() &&
         std::equal(earlier_plies.begin(), earlier_plies.end(), plies.begin());
}

}  // namespace

std::size_t save_game(const Path& file, const pdn::Record& record, bool has_been_there) {
  std::error_code unknown;
  std::string text = std::filesystem::is_regular_file(file, unknown) ? read_text_file(file, kLargestSavedFile) : "";
  pdn::Reader reader(file.string(), text);
  pdn::Entry last;
  while (auto entry = reader.next()) last = std::move(*entry);

  const std::string last_text = pdn::to_pdn(last.record);
  const bool replaces_last = has_been_there && text.ends_with(last_text) && continues(record, last.record);
  if (replaces_last) text.resize(text.size() - last_text.size());
  while (!text.empty() && !text.ends_with("\n\n")) text += '\n';
  replace_file(file, text + pdn::to_pdn(record));
  return last.number + (replaces_last ? 0 : 1);
}

LoadedGame load_game(const Path& file, std::optional<std::size_t> number) {
  LoadedGame loaded;
  pdn::Reader reader(file);
  while (auto entry = reader.next())
    if (++loaded.games_in_file == number || !number) loaded.entry = std::move(*entry);
  if (loaded.games_in_file == 0) throw Error("{}: it holds no game", file.string());
  if (loaded.entry.number == 0) throw Error("{}: its last game is number {}", file.string(), loaded.games_in_file);
  return loaded;
}

}  // namespace damier::play
