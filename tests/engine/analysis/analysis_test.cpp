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

// Of 11-15 24-20: Black's move is sound, and White's scores `played` where 23-19 9-14 scores -10.
std::vector<MoveAnalysis> analyses_with(Score played) {
  const Game better = game_of("", "11-15 23-19 9-14");
  return {{Colour::black, true, 10},
          {Colour::white, true, played, {{.score = -10, .line = {better.moves().begin() + 1, better.moves().end()}}}}};
}

TEST(Analysis, GradesAFallByWhatItCosts) {
  EXPECT_EQ(grade_of(10, 0), Grade::sound);
  EXPECT_EQ(grade_of(0, -25), Grade::inaccuracy);
  EXPECT_EQ(grade_of(0, -50), Grade::mistake);
  EXPECT_EQ(grade_of(0, -100), Grade::blunder);
  EXPECT_EQ(grade_of(win_in(5), 0), Grade::blunder);
  EXPECT_EQ(grade_of(600, 400), Grade::sound);
  EXPECT_EQ(grade_of(-500, loss_in(8)), Grade::sound);
}

TEST(Analysis, WritesScoresInMenOrMovesToTheEnd) {
  EXPECT_EQ(score_text(35), "+0.35");
  EXPECT_EQ(score_text(-120), "-1.20");
  EXPECT_EQ(score_text(0), "0.00");
  EXPECT_EQ(score_text(win_in(5)), "#3");
  EXPECT_EQ(score_text(loss_in(4)), "#-2");
  EXPECT_EQ(score_text(7 - kTableWin), "lost");
}

TEST(Analysis, AddsScoresMarksLinesAndASummary) {
  EXPECT_EQ(moves_on_one_line(annotated(record_in("{Mine} 11-15 {good} 24-20 (22-18) *"), analyses_with(-110))),
            "{Mine} {Black had 1 choice, 0 blunders, 0 mistakes, 0 inaccuracies, average loss 0.00} "
            "{White had 1 choice, 1 blunder, 0 mistakes, 0 inaccuracies, average loss 1.00} "
            "1. 11-15 {good} {[%eval +0.10]} 24-20?? {[%eval +1.10]} (1... 22-18) "
            "({A blunder. Better:} 1... 23-19 2. 9-14 {[%eval +0.10]}) *");
}

TEST(Analysis, LeavesTheOwnersMark) {
  EXPECT_THAT(moves_on_one_line(annotated(record_in("11-15 24-20! *"), analyses_with(-110))),
              HasSubstr("24-20! {[%eval +1.10]} ({Better:} 1... 23-19"));
}

TEST(Analysis, ASecondRunReplacesTheFirstAndNothingElse) {
  for (const char* text : {"{Black had won} 11-15 24-20 {hm} (22-18) *", "11-15 24-20?? *"}) {
    const pdn::Record first = record_in(pdn::to_pdn(annotated(record_in(text), analyses_with(-110))));
    EXPECT_EQ(moves_on_one_line(annotated(first, analyses_with(-15))),
              moves_on_one_line(annotated(record_in(text), analyses_with(-15))));
  }
}

TEST(Analysis, KeepsALineOfItsOwnThatTheOwnerHasWrittenIn) {
  pdn::Record record = annotated(record_in("11-15 24-20 *"), analyses_with(-110));
  record.line.plies[1].variations[0].plies[0].comments.emplace_back("I saw this");
  EXPECT_THAT(moves_on_one_line(annotated(record, analyses_with(-15))), HasSubstr("23-19 {I saw this}"));
}

TEST(Analysis, AForcedMoveCountsForNothing) {
  Summary summary;
  summary.add({.had_choice = false, .score = -200});
  summary.add({.had_choice = true, .score = loss_in(2), .alternatives = {{.score = 0}}});
  EXPECT_EQ(summary_text(summary), "1 choice, 1 blunder, 0 mistakes, 0 inaccuracies, average loss 3.00");
}

TEST(Analysis, FindsTheMoveThatThrowsAGameAway) {
  // 14-18 gives up the only piece, where 14-9 keeps a king against a king.
  Engine engine({.hash_megabytes = 1});
  const std::vector<Turn> turns = turns_of(record_in("[FEN \"B:WK22:BK14\"] 14-18 22x15 0-1"));
  const auto never = [] { return false; };
  const MoveAnalysis blunder = analyse_move(engine, turns.at(0), {.depth = 4}, never);
  EXPECT_EQ(blunder.score, loss_in(2));
  EXPECT_EQ(blunder.grade(), Grade::blunder);
  EXPECT_THAT(to_text(blunder.alternatives.at(0).line), ::testing::AnyOf(StartsWith("14-9"), StartsWith("14-10")));

  const MoveAnalysis capture = analyse_move(engine, turns.at(1), {.nodes = 1}, never);
  EXPECT_FALSE(capture.had_choice);
  EXPECT_EQ(capture.score, win_in(1));
}

TEST(Analysis, ATurnKnowsOfRepetitionsUntilOneIsPlayedPast) {
  const std::vector<Turn> turns =
      turns_of(record_in("[FEN \"B:WK32:BK1\"] 1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32 1-6 *"));
  EXPECT_EQ(turns.at(7).game.moves().size(), 7U);
  EXPECT_FALSE(turns.at(8).game.ending());
}

}  // namespace
}  // namespace damier::analysis
