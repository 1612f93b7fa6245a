#pragma once

#include <string>

#include "engine/rules/score.hpp"

namespace damier::analysis {

// In men: "+0.35". A forced end counts the winner's moves: "#3", or "#-3" for the loser.
// What only the endgame tables know is "won" or "lost".
[[nodiscard]] std::string score_text(Score score);

// For the player whose score it is: "+0.35", "you win in 3".
[[nodiscard]] std::string score_in_words(Score score);

}  // namespace damier::analysis
