#pragma once

#include "engine/notation/pdn/reader.hpp"

// A person's PDN file, to which games are only ever added.
namespace damier::play {

// Puts the game at the end of the file, and returns its number there. One that `has_been_there` takes the place of the
// last game, if that is an earlier state of it. Throws an Error, and changes nothing, if the file is not PDN or cannot
// be written.
std::size_t save_game(const Path& file, const pdn::Record& record, bool has_been_there);

struct LoadedGame {
  pdn::Entry entry;
  std::size_t games_in_file = 0;
};

// The game of that number, or else the last. Throws an Error if there is none.
[[nodiscard]] LoadedGame load_game(const Path& file, std::optional<std::size_t> number);

}  // namespace damier::play
