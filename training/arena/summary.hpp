#pragma once

#include <string>

#include "training/arena/standings.hpp"

// The standings in words.
namespace damier::arena {

// One line, for the progress bar.
[[nodiscard]] std::string live_score(const Standings& standings, const MatchSettings& settings);

[[nodiscard]] std::string forfeit_text(const Forfeit& forfeit);
[[nodiscard]] std::string_view decision_text(Sprt::Decision decision);

// Each pairing's score and Elo, a table of the engines, and how the games ended.
[[nodiscard]] std::string summary_text(const Standings& standings, const MatchSettings& settings);

}  // namespace damier::arena
