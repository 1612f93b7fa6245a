#pragma once

#include <vector>

#include "engine/rules/game.hpp"

// The openings that tournaments draw by lot, so that the players cannot repeat one safe game.
namespace damier {

// The 156 ballots of the American Checker Federation's tournament deck, in its order.
[[nodiscard]] std::vector<Game> three_move_ballots();

// A move each from the start, less the two that lose a man at once: 47.
[[nodiscard]] std::vector<Game> two_move_ballots();

// A man off each side's front two rows and then a move each, less repeated positions and those that lose a man at once.
[[nodiscard]] std::vector<Game> eleven_man_ballots();

}  // namespace damier
