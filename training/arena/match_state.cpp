#include "training/arena/match_state.hpp"

#include "engine/storage/bytes.hpp"
#include "engine/storage/paths.hpp"

namespace damier::arena {
namespace {

// Hands `take` the parts that a version has, in the order of the file.
void for_each_part(auto& state, std::uint32_t version, auto take) {
  take(state.fingerprint, state.standings, state.finished, state.pdn_offset, state.pdn_tail);
  if (version >= 2) take(state.place);
  if (version < 3) return;
  take(state.command, state.paths, state.inputs, state.keeps_books);
  for (auto& pairing : state.standings.pairings) take(pairing.repeats);
}

}  // namespace

// Version 1, which has no place, leaves out an EndgamePieces of 6 as its default.
bool MatchState::means_the_same(std::string_view own, std::string_view todays) const {
  if (!place.absolute_fingerprint.empty()) return own == todays;
  const auto words_of = [](std::string_view line) {
    std::vector<std::string_view> words = split_words(line);
    std::erase(words, "option.EndgamePieces=6");
    return words;
  };
  return words_of(own) == words_of(todays);
}

std::string state_bytes(const MatchState& state) {
  ByteWriter writer;
  for_each_part(state, kMatchStateFormat.version, [&](const auto&... parts) { (writer.write(parts), ...); });
  return seal(kMatchStateFormat, writer.bytes());
}

MatchState load_state(const Path& path) {
  const Unsealed file = read_sealed(kMatchStateFormat, path);
  return naming_file(path, [&] {
    ByteReader reader(file.contents);
    // The games of an older state were played with the engines' books left alone, and so are the rest.
    MatchState state{.keeps_books = true};
    for_each_part(state, file.version, [&](auto&... parts) { (reader.read(parts), ...); });
    for (const Pairing& pairing : state.standings.pairings)
      if (pairing.last > GameScore::win || pairing.repeats.pairs < 0) throw Error("damaged: a result is out of range");
    reader.expect_end();
    return state;
  });
}

std::optional<MatchState> find_state(const Path& path) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown) || is_stream(path)) return std::nullopt;
  const std::string_view magic = kMatchStateFormat.magic;
  const bool is_state = naming_file(path, [&] { return File(path, File::Mode::read).read(magic.size()) == magic; });
  return is_state ? std::optional(load_state(path)) : std::nullopt;
}

}  // namespace damier::arena
