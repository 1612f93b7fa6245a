#pragma once

#include <string>

#include "engine/analysis/game_analysis.hpp"
#include "engine/rules/score.hpp"

namespace damier::analysis {

// In men: "+0.35". A forced end counts the winner's moves: "#3", or "#-3" for the loser.
// What only the endgame tables know is "won" or "lost".
[[nodiscard]] std::string score_text(Score score);

// For the player whose score it is: "+0.35", "you win in 3".
[[nodiscard]] std::string score_in_words(Score score);

// The game with a score after each move, a mark and the better line on each poor one, and a summary before the first.
// There is an analysis for each ply of the main line. What an earlier analysis wrote is replaced; all that the owner
// wrote stays.
[[nodiscard]] pdn::Record annotated(pdn::Record record, std::span<const MoveAnalysis> analyses);

}  // namespace damier::analysis
