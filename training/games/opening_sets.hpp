#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"

namespace damier {

inline constexpr std::size_t kLargestOpeningsFile = 64 << 20;

// Whether it is "3move", "2move" or "11man".
[[nodiscard]] bool names_ballots(std::string_view name);

// The ballots of that name, or the openings in that file, each cut to at most so many plies. A file is PDN, or has an
// opening a line: a FEN or "startpos", then perhaps "moves ..."; or moves alone. Throws an Error that names the file
// and the place, also for an opening that leaves nothing to play.
[[nodiscard]] std::vector<Game> load_openings(const std::string& name, std::optional<std::size_t> max_plies = {});

}  // namespace damier
