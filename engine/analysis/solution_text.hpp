#pragma once

#include <string>

#include "engine/notation/pdn/record.hpp"
#include "engine/proof/solution.hpp"

// A problem's solution in words, in lists and in PDN.
namespace damier::analysis {

// What a record asks: its set-up position, whose moves may give the answer away, or else where its game ends.
[[nodiscard]] Game problem_of(const pdn::Record& record);

enum class Agreement : std::uint8_t { meets, contradicts, open };
// Whether the solution bears out a stated result.
[[nodiscard]] Agreement agreement_of(Verdict verdict, Colour mover, Result stated);

// The first move of a set-up position's own answer, if it is proved to miss the position's result.
[[nodiscard]] std::optional<Move> refuted_answer(const pdn::Record& record, const Solution& solution);

// "White wins", "A draw", "Black has at least a draw" or "No proof".
[[nodiscard]] std::string verdict_in_words(Verdict verdict, Colour mover);
// "White wins. Only 14-10 wins.", or "No proof. The search prefers 14-10, at +0.35."
[[nodiscard]] std::string solution_summary(const Solution& solution, Colour mover);
// "14-10* 5x14 (3x12 6-2) 10x17", with a star on each only move.
[[nodiscard]] std::string solution_line_text(const Solution& solution);

struct SolutionLists {
  std::vector<Move> moves, open_moves, line;
  std::vector<std::size_t> only_moves;  // Places in the line.
};
// They are empty without a result, so that no program takes the moves of a bound for a solution.
[[nodiscard]] SolutionLists lists_of(const Solution& solution);

// The line with its variations, and with the glyph $7 on each only move.
[[nodiscard]] pdn::Line solution_line(const Solution& solution, Colour mover);
// The record with that line after its last move, or as a variation if it has an answer of its own.
[[nodiscard]] pdn::Record with_proof(pdn::Record record, const Solution& solution);

}  // namespace damier::analysis
