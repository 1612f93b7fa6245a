#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

const std::string kProblems =
    "[Event \"Two kings\"]\n[FEN \"B:WK32:BK14,K15\"]\n[Result \"1-0\"]\n*\n\n"
    "[FEN \"B:WK1:BK32\"]\n[Result \"0-1\"]\n*\n\n"
    "[FEN \"W:W21-32:B1-11,16\"]\n[Result \"1/2-1/2\"]\n*\n\n"
    "[FEN \"B:W26,27:B22\"]\n*\n";

class SolveCommand : public ::testing::Test {
 protected:
  ShellResult run(const std::string& command, const std::string& input = "") {
    return shell(fmt::format("cd '{}'\n{}", folder.path().string(), command), input);
  }

  ScratchFolder folder;
};

TEST_F(SolveCommand, ProvesAFenAndStarsTheOnlyMove) {
  const ShellResult result = run("damier solve B:WK14,K22:B5,K13,K21 --nodes 1000");
  EXPECT_THAT(result.out, StartsWith("1. B:WK14,K22:B5,K13,K21\nBlack wins. Only 13-9 wins.\n13-9* "));
  EXPECT_EQ(result.status, 0);
}

TEST_F(SolveCommand, SortsACollectionByItsStatedResults) {
  const ShellResult result = run("damier solve - --nodes 500", kProblems);
  EXPECT_THAT(result.out, StartsWith("1. Two kings: B:WK32:BK14,K15\nBlack wins."));
  EXPECT_THAT(result.out, HasSubstr("The stated result, 0-1, is wrong."));
  EXPECT_THAT(result.out, HasSubstr("No proof. The search prefers"));
  EXPECT_THAT(result.out, ::testing::EndsWith("Meet their stated result (1): 1\nDo not meet it (1): 2\nOpen (1): 3\n"
                                              "Proved, with no stated result (1): 4\n"));
  EXPECT_EQ(result.status, 0);
}

TEST_F(SolveCommand, ReadsATypedListWithCountersCaptionsAndARepeat) {
  const ShellResult result = run("damier solve - --nodes 100 | grep '^[0-9]\\. '",
                                 "1. B:WK32:BK14,K15 Black wins\n2) B:WK1:BK32\n(3) B:WK1:BK32\n4\tB:W26,27:B22\n");
  EXPECT_EQ(result.out, "1. B:WK32:BK14,K15\n2. B:WK1:BK32\n3. B:WK1:BK32\n4. B:W26,27:B22\n");
  EXPECT_EQ(result.err, "");
}

TEST_F(SolveCommand, NamesAWrongAnswerAndAProblemThatItCannotRead) {
  const std::string problem = "[FEN \"W:WK1,K16:BK3,K4\"]\n";
  const ShellResult result =
      run("damier solve - --nodes 100", problem + "1... 1-5 *\n" + problem + "1... 1-6 *\n[FEN \"B:W33:B1\"]\n");
  EXPECT_THAT(result.out, HasSubstr("The answer that it gives, 1-5, is wrong."));
  EXPECT_THAT(result.out, Not(HasSubstr("1-6, is wrong")));
  EXPECT_THAT(result.out, ::testing::EndsWith("Not read (1): 3\n"));
}

TEST_F(SolveCommand, PrintsOnlyTheJsonForADash) {
  const ShellResult result = run("damier solve B:WK1:BK32 --nodes 100 --json - | cut -c 1-35 && ls");
  EXPECT_EQ(result.out, R"({"fen":"B:WK1:BK32","result":"draw")"
                        "\n");
  EXPECT_THAT(run("damier analyze - --depth 2 --json -", "1. 11-15 *").out, StartsWith(R"({"game":1,)"));
}

TEST_F(SolveCommand, WritesALineOfJsonForEachProblemEvenIfOneIsBad) {
  const ShellResult result = run("damier solve - --nodes 500 --json a.json", "[FEN \"B:W33:B1\"]\n*\n\n" + kProblems);
  EXPECT_THAT(result.err, HasSubstr("game 1"));
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(
      split(trim(contents_of(folder / "a.json")), '\n'),
      ElementsAre(StartsWith(R"({"fen":null,"result":"unknown")"),
                  StartsWith(R"({"fen":"B:WK32:BK14,K15","result":"win")"),
                  HasSubstr(R"("result":"draw","at_least":"draw","at_most":"draw","stated":"loss")"),
                  AllOf(HasSubstr(R"("result":"unknown")"), HasSubstr(R"("moves":[],"open_moves":[],"line":[])")),
                  HasSubstr(R"("moves":["22x31"],"open_moves":[],"line":["22x31)")));
}

TEST_F(SolveCommand, TakesAFenOnEachLine) {
  EXPECT_THAT(run("damier solve - --nodes 500", "B:WK32:BK14,K15\r\n\r\nb:wk1:bk32\r\n").out,
              HasSubstr("Proved, with no stated result (2): 1 2\n"));
}

TEST_F(SolveCommand, WritesPdnThatKeepsAGivenAnswer) {
  const std::string problem = "[FEN \"B:WK14,K22:B5,K13,K21\"]\n";
  ASSERT_EQ(run("damier solve - --nodes 500 --out a.pdn", problem + "*\n\n" + problem + "1. 21-25 {Ann's} *\n").status,
            0);
  const std::vector<pdn::Record> records = read_games(folder / "a.pdn");
  ASSERT_EQ(records.size(), 2U);
  EXPECT_THAT(records[0].line.plies.at(0).glyphs, ElementsAre(7));
  EXPECT_THAT(records[1].line.plies.at(0).comments, ElementsAre("Ann's"));
  EXPECT_EQ(records[1].line.plies.at(0).variations.at(0).plies.at(0).move, records[0].line.plies[0].move);
}

TEST_F(SolveCommand, NamesWhatIsWrongWithItsOperand) {
  EXPECT_THAT(run("damier solve B:W33:B1").err, HasSubstr("33"));
  EXPECT_THAT(run("damier solve missing.pdn").err, HasSubstr("missing.pdn: cannot open"));
  EXPECT_EQ(run("damier solve").status, 2);
}

TEST_F(SolveCommand, AnalyzeCallsADrawInTheTablesKnown) {
  EXPECT_THAT(run("damier analyze - --depth 2", "[FEN \"B:WK1,K5:BK28,K32\"]\n1. 28-24 *\n").out,
              HasSubstr("A draw, by the endgame tables."));
}

}  // namespace
}  // namespace damier
