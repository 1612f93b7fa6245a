#pragma once

#include <string>

#include "training/arena/standings.hpp"

// The standings and the games as text, JSON and PDN.
namespace damier::arena {

// One line, for the progress bar.
[[nodiscard]] std::string live_score(const Standings& standings, const MatchSettings& settings);

// Each pairing's score and Elo, a table of the engines, and how the games ended.
[[nodiscard]] std::string summary_text(const Standings& standings, const MatchSettings& settings);

// The standings for scripts. An Elo that is infinite is null.
[[nodiscard]] std::string summary_json(const Standings& standings, const MatchSettings& settings);

// The game with its players, its end, and each move's score, depth and time.
[[nodiscard]] std::string game_pdn(const MatchSettings& settings, const ScheduledGame& scheduled,
                                   const GameRecord& game);

}  // namespace damier::arena
