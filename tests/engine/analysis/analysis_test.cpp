#include "engine/analysis/annotation.hpp"
#include "engine/analysis/game_analysis.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "tests/support/fixtures.hpp"

namespace damier::analysis {
namespace {

pdn::Record record_in(std::string_view text) { return pdn::Reader("game", text).next().value().record; }

std::string moves_on_one_line(const pdn::Record& record) {
  const std::string text = pdn::to_pdn(record);
  return join(split_words(text.substr(text.find("\n\n"))), " ");
}

// Of 11-15 24-20: Black's move is sound, and White's scores `played` where 23-19 9-14 is level.
std::vector<MoveAnalysis> analyses_with(Score played) {
  const Game better = game_of("", "11-15 23-19 9-14");
  return {{true, 0},
          {true,
           played,
           {{.score = 0, .line = {better.moves().begin() + 1, better.moves().end()}}},
           better.positions()[1]}};
}

// The highest score at which the start position is worth at most so many points.
Score score_worth(double points) {
  Score score = 0;
  while (WdlModel().chances(score, Position::start()).expected_points() > points) --score;
  return score;
}

TEST(Analysis, GradesAFallByTheChancesThatItCosts) {
  EXPECT_EQ(grade_of(0, score_worth(0.45), Position::start(), {}), Grade::sound);
  EXPECT_EQ(grade_of(0, score_worth(0.39), Position::start(), {}), Grade::inaccuracy);
  EXPECT_EQ(grade_of(0, score_worth(0.29), Position::start(), {}), Grade::mistake);
  EXPECT_EQ(grade_of(0, score_worth(0.19), Position::start(), {}), Grade::blunder);
  EXPECT_EQ(grade_of(win_in(5), 0, Position::start(), {}), Grade::blunder);
  EXPECT_EQ(grade_of(900, 700, Position::start(), {}), Grade::sound);
  EXPECT_EQ(grade_of(-900, loss_in(8), Position::start(), {}), Grade::sound);
}

TEST(Analysis, NamesThePlayerWhoIsAheadWhoeverIsToMove) {
  const Position black = Position::start(), white = black.passed();
  EXPECT_EQ(verdict_text(7 - kTableWin, black, {}), "White wins, by the endgame tables.");
  EXPECT_EQ(verdict_text(7 - kTableWin, white, {}), "Black wins, by the endgame tables.");
  EXPECT_EQ(verdict_text(win_in(3), white, {}), "White wins by force.");
  EXPECT_THAT(verdict_text(-score_worth(0.045), white, {}), StartsWith("White is winning: 9"));
  EXPECT_THAT(verdict_text(score_worth(0.35), white, {}), StartsWith("Black is better: "));
  EXPECT_THAT(verdict_text(0, black, {}), StartsWith("Level: "));
}

TEST(Analysis, WritesScoresInMenOrMovesToTheEnd) {
  EXPECT_EQ(score_text(35), "+0.35");
  EXPECT_EQ(score_text(-120), "-1.20");
  EXPECT_EQ(score_text(0), "0.00");
  EXPECT_EQ(score_text(win_in(5)), "#3");
  EXPECT_EQ(score_text(loss_in(4)), "#-2");
  EXPECT_EQ(score_text(7 - kTableWin), "lost");
}

TEST(Analysis, AddsScoresMarksLinesAndASummaryInOneCommentToAMove) {
  EXPECT_EQ(moves_on_one_line(annotated(record_in("{Mine} 11-15 {good} 24-20 (22-18) *"), analyses_with(loss_in(6)))),
            fmt::format("{{Mine Black had 1 choice, 0 blunders, 0 mistakes, 0 inaccuracies, average loss 0.00. "
                        "White had 1 choice, 1 blunder, 0 mistakes, 0 inaccuracies, average loss 3.00. "
                        "White lost the game at move 1, 24-20.}} 1. 11-15 {{good [%eval 0.00] {0}}} "
                        "24-20?? {{[%eval #3] Black wins by force. This move lost the game.}} "
                        "(1... 22-18) ({{A blunder. Better:}} 1... 23-19 2. 9-14 {{[%eval 0.00] {0}}}) *",
                        verdict_text(0, Position::start(), {})));
}

TEST(Analysis, LeavesTheOwnersMark) {
  EXPECT_THAT(moves_on_one_line(annotated(record_in("11-15 24-20! *"), analyses_with(7 - kTableWin))),
              HasSubstr("24-20! {[%eval +100.00] Black wins, by the endgame tables. This move lost the game.} "
                        "({Better:} 1... 23-19"));
}

TEST(Analysis, ReplacesWhatTheFirstReleaseWroteAlsoOnceItsCommentsAreMerged) {
  const std::string released =
      "[Analysis \"Damier 0.1.0\"] {Mine} {Black had 1 choice, 0 blunders, 0 mistakes, 0 inaccuracies, average loss "
      "0.00} {White had 1 choice, 0 blunders, 1 mistake, 0 inaccuracies, average loss 0.50} 1. 11-15 {good} "
      "{[%eval +0.10]} 24-20? {[%eval won]} (1... 22-18) ({A mistake. Better:} 1... 23-19 2. 9-14 {[%eval #-3]}) *";
  std::string merged = released;
  while (merged.find("} {") != merged.npos) merged.replace(merged.find("} {"), 3, "\n");
  for (const std::string& text : {released, merged})
    EXPECT_EQ(moves_on_one_line(annotated(record_in(text), analyses_with(-1))),
              moves_on_one_line(annotated(record_in("{Mine} 11-15 {good} 24-20 (22-18) *"), analyses_with(-1))));
}

TEST(Analysis, KeepsWhatTheOwnerAddedAfterItsOwnWords) {
  pdn::Record record = annotated(record_in("11-15 24-20 {before} *"), analyses_with(loss_in(6)));
  record.line.plies[1].comments.back() += " After.";
  EXPECT_THAT(moves_on_one_line(annotated(record, analyses_with(-1))), HasSubstr("24-20 {before After. [%eval +0.01]"));
}

TEST(Analysis, KeepsTheOwnersOwnWordsOnTheLosingMove) {
  for (const std::string owners : {"Ryan lost the game at move 18, 7-10.", "White lost the game at move 1, 24-20."}) {
    pdn::Record record = record_in("{" + owners + "} 11-15 {[%eval 0.3]} 24-20 *");
    for (const Score score : {loss_in(6), -1, -1}) {
      record = annotated(record, analyses_with(score));
      EXPECT_THAT(moves_on_one_line(record), StartsWith("{" + owners + " Black had 1 choice"));
      EXPECT_THAT(moves_on_one_line(record), HasSubstr("11-15 {[%eval 0.00]"));
    }
    EXPECT_THAT(moves_on_one_line(record), HasSubstr("average loss 0.01.}"));
  }
}

TEST(Analysis, AMoveHasOneScoreWhoeverWroteTheLast) {
  const auto after = [](const std::string& comments) {
    return moves_on_one_line(annotated(record_in("11-15 " + comments + " 24-20 *"), analyses_with(-1)));
  };
  EXPECT_EQ(after("{[%eval -3.00]}"), after(""));
  EXPECT_EQ(after("{Good [%eval #-3,12] [%clk 0:01:00] move [%eval\n1]} {[%eval 2/9]}"),
            after("{Good [%clk 0:01:00] move}"));
  EXPECT_THAT(after("{[%evaluation 3] [%eval}"), HasSubstr("{[%evaluation 3] [%eval [%eval 0.00]"));
}

TEST(Analysis, AProblemsLineIsReplacedUntilTheOwnerWritesInIt) {
  const pdn::Record problem = record_in("[FEN \"B:WK15:BK8\"] {Mine} *");
  const auto solution = [](const std::string& moves) {
    const Game game = game_of("B:WK15:BK8", moves);
    return BestLine{loss_in(4), {game.moves().begin(), game.moves().end()}};
  };
  EXPECT_TRUE(is_problem(problem));
  EXPECT_FALSE(is_problem(record_in("[Event \"No moves yet\"] *")));
  EXPECT_FALSE(is_problem(record_in("[FEN \"B:WK15:BK8\"] 8-4 *")));

  pdn::Record solved = record_in(pdn::to_pdn(with_solution(problem, solution("8-4 15-11"))));
  EXPECT_TRUE(is_problem(solved));
  EXPECT_EQ(moves_on_one_line(with_solution(solved, solution("8-3"))),
            "{Mine The best line follows. [%eval #-2] White wins by force.} 1. 8-3 {End of the best line.} *");
  solved.line.plies[0].mark = "!";
  EXPECT_FALSE(is_problem(solved));
}

TEST(Analysis, ASecondRunReplacesTheFirstAndNothingElse) {
  for (const char* text : {"{Black had won} 11-15 24-20 {hm} (22-18) *", "11-15 24-20?? *",
                           "11-15 {[%eval 0.3] by another engine} 24-20 {This move lost the game.} *",
                           "[Analysis \"Ann\"] 11-15 24-20 *"}) {
    const pdn::Record first = record_in(pdn::to_pdn(annotated(record_in(text), analyses_with(loss_in(6)))));
    EXPECT_EQ(moves_on_one_line(annotated(first, analyses_with(-1))),
              moves_on_one_line(annotated(record_in(text), analyses_with(-1))));
  }
}

TEST(Analysis, KeepsALineOfItsOwnThatTheOwnerHasWrittenIn) {
  pdn::Record record = annotated(record_in("11-15 24-20 *"), analyses_with(loss_in(6)));
  record.line.plies[1].variations[0].plies[0].comments.emplace_back("I saw this");
  EXPECT_THAT(moves_on_one_line(annotated(record, analyses_with(-1))), HasSubstr("23-19 {I saw this}"));
}

TEST(Analysis, AForcedMoveCountsForNothing) {
  Summary summary;
  summary.add({.had_choice = false, .score = -200});
  summary.add({.had_choice = true, .score = loss_in(2), .alternatives = {{.score = 0}}});
  EXPECT_EQ(summary_text(summary), "1 choice, 1 blunder, 0 mistakes, 0 inaccuracies, average loss 3.00");
}

TEST(Analysis, ATurnKnowsOfRepetitionsUntilOneIsPlayedPast) {
  const std::vector<Turn> turns =
      turns_of(record_in("[FEN \"B:WK32:BK1\"] 1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32 1-6 *"));
  EXPECT_EQ(turns.at(7).game.moves().size(), 7U);
  EXPECT_FALSE(turns.at(8).game.ending());
}

}  // namespace
}  // namespace damier::analysis
