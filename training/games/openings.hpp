#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/book/three_move_ballots.hpp"
#include "engine/rules/game.hpp"
#include "engine/support/random.hpp"
#include "training/games/opening_list.hpp"

// The openings that tournaments draw by lot, so that the players cannot repeat one safe game.
namespace damier {

// A move each from the start, less the two that lose a man at once: 47.
[[nodiscard]] std::vector<Game> two_move_ballots();

// A man off each side's front two rows and then a move each, less repeated positions and those that lose a man at once.
[[nodiscard]] std::vector<Game> eleven_man_ballots();

// Those of them that the American Checker Federation's cards can give: 2,409.
[[nodiscard]] std::vector<Game> acf_eleven_man_ballots();

inline constexpr std::size_t kMaxOpeningsBytes = 64 << 20;

// Whether it is "3move", "2move", "11man" or "11man-acf".
[[nodiscard]] bool names_ballots(std::string_view name);

// The ballots of that name, or the openings in that file, each cut to at most so many plies. A file whose name ends
// in .pdn is PDN. Any other has an opening a line: a FEN or "startpos", then perhaps "moves ..."; or moves alone.
// Throws an Error that names the file and the place, also for an opening that leaves nothing to play.
[[nodiscard]] OpeningList load_opening_list(const std::string& name, std::optional<std::size_t> max_plies = {});

inline constexpr int kMinPliesAtRandom = 2, kMaxPliesAtRandom = 14;

// A start for self-play: random moves, often with men taken off first, so that games differ, reach every phase, and
// are not all drawn. It is never an eleven-man opening, which leaves those for testing.
[[nodiscard]] Game random_opening(Random random, int min_plies = kMinPliesAtRandom);

}  // namespace damier
