#pragma once

#include <string>

#include "engine/analysis/review.hpp"
#include "engine/rules/score.hpp"

namespace damier::analysis {

// In men: "+0.35". A forced end counts the winner's moves: "#3", or "#-3" for the loser.
// What only the endgame tables know is "won" or "lost".
[[nodiscard]] std::string score_text(Score score);

// Who is ahead, by name: "White is better: 38% win, 62% draw." The score is that of the position's side to move,
// and `is_known` says that the endgame tables gave it.
[[nodiscard]] std::string verdict_text(Score score, const Position& position, const WdlModel& wdl,
                                       bool is_known = false);
// Whether the whole text is such a sentence.
[[nodiscard]] bool is_verdict(std::string_view text);

// One of the three Chances: "12.3%".
[[nodiscard]] std::string chance_text(int thousandths);

// The game with a score and a verdict after each move, a mark and the better line on each poor one, and before the
// first a summary that names the move which lost the game. There is an analysis for each ply of the main line. What an
// earlier analysis wrote is replaced, and so is any program's score; all that the owner wrote stays.
[[nodiscard]] pdn::Record annotated(pdn::Record record, std::span<const MoveAnalysis> analyses);

// Whether it is a set-up position with no moves, or with only the line that with_solution gave it.
[[nodiscard]] bool is_problem(const pdn::Record& record);
// The problem with the solution as its main line.
[[nodiscard]] pdn::Record with_solution(pdn::Record record, const BestLine& solution);

}  // namespace damier::analysis
