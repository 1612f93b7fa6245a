#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

using ::testing::EndsWith;

constexpr std::string_view kBlunder = "[Black \"Ann\"]\n[FEN \"B:WK22:BK14\"]\n1. 14-18 {oh dear} 22x15 0-1\n";

class Commands : public ::testing::Test {
 protected:
  ShellResult run(const std::string& command, std::string_view input = "") {
    return shell(fmt::format("cd '{}'\n{}", folder.path().string(), command), fmt::format("{}", input));
  }
  void write(const char* name, std::string_view text) { replace_file(folder / name, text); }
  std::string read(const char* name) { return contents_of(folder / name); }

  ScratchFolder folder;
};

TEST_F(Commands, PdnRewritesGamesAndCountsThem) {
  const ShellResult result = run("damier pdn -",
                                 "\xef\xbb\xbf"
                                 "11x15 22-18 15-22 2-0\r\n");
  EXPECT_EQ(result.out, "[Result \"1-0\"]\n[GameType \"21\"]\n\n1. 11-15 22-18 2. 15x22 *\n\n");
  EXPECT_THAT(result.err, ::testing::EndsWith("Black's was taken\n1 games, 3 plies, 0 errors\n"));
  EXPECT_EQ(result.status, 0);
}

TEST_F(Commands, PdnGoesOnAfterABadGameOrFile) {
  write("a.pdn", "9-13 9-14 *\n\n10-14 *");
  const ShellResult result = run("damier pdn missing.pdn a.pdn");
  EXPECT_THAT(result.out, HasSubstr("1. 10-14 *"));
  EXPECT_THAT(result.err, StartsWith("missing.pdn: cannot open"));
  EXPECT_THAT(result.err, HasSubstr("\na.pdn:1: game 1: illegal move 1... 9-14"));
  EXPECT_THAT(result.err, EndsWith("\n2 games, 2 plies, 2 errors\n"));
  EXPECT_EQ(result.status, 1);
}

TEST_F(Commands, AFailedRunLeavesTheOutputFileAsItWas) {
  write("out.pdn", "old");
  write("letter.txt", "Dear Ann");
  for (const std::string command : {"damier pdn", "damier analyze"}) {
    EXPECT_EQ(run(command + " letter.txt --out out.pdn --overwrite").status, 1);
    EXPECT_EQ(run("cat out.pdn; ls").out, "oldletter.txt\nout.pdn\n");
  }
}

TEST_F(Commands, TheInputIsReplacedOnlyWhenAsked) {
  for (const std::string command : {"damier pdn a.pdn", "damier analyze --depth 2 a.pdn"}) {
    write("a.pdn", kBlunder);
    for (const char* output : {" --out ./a.pdn", " --out link.pdn", " >> a.pdn"})
      EXPECT_EQ(run("ln -sf a.pdn link.pdn; " + command + output).status, 2) << command << output;
    EXPECT_EQ(read("a.pdn"), kBlunder);
    EXPECT_EQ(run(command + " --out a.pdn --overwrite").status, 0);
    EXPECT_THAT(read("a.pdn"), HasSubstr("[GameType \"21\"]"));
  }
}

TEST_F(Commands, AFullDiskIsAnError) {
  const ShellResult result = run("damier pdn - --out /dev/full", kBlunder);
  EXPECT_THAT(result.err, HasSubstr("No space left"));
  EXPECT_EQ(result.status, 1);
}

TEST_F(Commands, AnalyzeMarksABlunderAndSumsUpEachPlayer) {
  const ShellResult result = run("damier analyze - --movetime 20 --hash 1", kBlunder);
  EXPECT_THAT(
      join(split_words(result.out), " "),
      ::testing::AllOf(HasSubstr("1. 14-18?? ({A blunder."),
                       HasSubstr(") {oh dear [%eval #-1] White wins by force. This move lost the game.} 1...")));
  EXPECT_THAT(result.err, HasSubstr("100%  2 of 2 plies"));
  EXPECT_THAT(join(split_words(result.err), " "),
              ::testing::ContainsRegex("Player 1 1 0 0 [.0-9]+ Ann 0 0 0 0 0.00 White"));
  EXPECT_EQ(result.status, 0);
}

TEST_F(Commands, AnalyzeGivesALineOfJsonForEachGameOrProblem) {
  const std::string games = fmt::format("{}\n[FEN \"W:WK15:BK4\"]\n0-1\n\n[Event \"?\"]\n9-14 9-13 *", kBlunder);
  EXPECT_EQ(run("damier analyze - --depth 4 --hash 1 --threads 2 --json a.jsonl", games).status, 1);
  const std::string text = read("a.jsonl");
  const std::vector<std::string_view> lines = split(text, '\n');
  ASSERT_EQ(lines.size(), 4);
  EXPECT_THAT(lines[0], StartsWith(R"({"game":1,"complete":true,"moves":[{"fen":"B:WK22:BK14","move":"14-18",)"
                                   R"("grade":"blunder","cp":null,"mate":-1,"wdl":[0,0,1000],)"
                                   R"("better":[{"cp":0,"mate":null,"wdl":[0,1000,0],"line":["14-)"));
  EXPECT_THAT(lines[0], EndsWith(R"({"fen":"W:WK22:BK18","move":"22x15","grade":null,"cp":null,"mate":1,)"
                                 R"("wdl":[1000,0,0],"better":[]}],"losing_ply":0,"problem":null})"));
  EXPECT_EQ(lines[1], R"({"game":2,"complete":true,"moves":[],"losing_ply":null,"problem":{"fen":"W:WK15:BK4",)"
                      R"("cp":null,"mate":2,"wdl":[1000,0,0],"line":["15-11","4-8","11x4"]}})");
  EXPECT_THAT(lines[2], ::testing::AllOf(StartsWith(R"({"game":3,"complete":false,)"), HasSubstr(R"("move":"9-14")")));
  EXPECT_THAT(run("damier analyze - --out b --json ./b", kBlunder).err, HasSubstr("--out and --json both name"));
}

TEST_F(Commands, AnalyzePrintsNoGamesAmongItsJson) {
  write("a.pdn", kBlunder);
  const std::string command = "damier analyze a.pdn --depth 2 --hash 1 --json -";
  const auto has_only_json = ::testing::AllOf(HasSubstr(R"({"game":1,)"), Not(HasSubstr("oh dear")));
  EXPECT_THAT(run(command).out, has_only_json);
  if (run("command -v script").status != 0) GTEST_SKIP() << "there is no script(1) to give a terminal";
  EXPECT_THAT(run(fmt::format("script -qc '{}' /dev/null", command)).out, has_only_json);
}

TEST_F(Commands, AnalyzeReportsAnIllegalMoveAndDoesTheRest) {
  const ShellResult result = run("damier analyze - --depth 2 --hash 1", fmt::format("9-13 9-14 *\n\n{}", kBlunder));
  EXPECT_THAT(result.err, HasSubstr("game 1: illegal move"));
  EXPECT_THAT(result.out, HasSubstr("14-18??"));
  EXPECT_EQ(result.status, 1);
}

TEST_F(Commands, TablesThatAreAskedForMustBeThere) {
  for (const std::string command : {"damier analyze - --out a.pdn", "damier play"}) {
    const ShellResult result = run(command + " --depth 1 --endgame-path nope", kBlunder);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("nope: cannot open the folder"));
    EXPECT_EQ(result.out + run("ls").out, "");
  }
  write("4k0m-1k0m.endgame", "damaged");
  EXPECT_EQ(run("damier analyze - --depth 1 --hash 1 --endgame-path .", kBlunder).status, 1);
}

TEST_F(Commands, AnalyzeSolvesAProblemThatIsOnlyAPosition) {
  const ShellResult result = run("damier analyze - --depth 4 --hash 1", "[FEN \"W:WK15:BK4\"]\n0-1\n");
  EXPECT_THAT(join(split_words(result.out), " "), HasSubstr("White wins by force.} 1... 15-11 2. 4-8 11x4 {End"));
  EXPECT_EQ(run("damier analyze - --depth 4 --hash 1", result.out).out, result.out);
}

TEST_F(Commands, AnalyzeDoesNotGuessWhoseTurnItIs) {
  const ShellResult result = run("damier analyze - --depth 4 --hash 1", "[FEN \"?:W18:B14\"]\n*\n");
  EXPECT_THAT(result.out, ::testing::AllOf(HasSubstr("?:W18:B14"), ::testing::Not(HasSubstr("wins"))));
  EXPECT_THAT(result.err, HasSubstr("game 1: the side to move is unknown"));
  EXPECT_EQ(result.status, 1);
}

TEST_F(Commands, ASavedGameStaysApartFromALastOneThatHasNoEnd) {
  const std::vector<std::pair<std::string, std::string>> files{{"[FEN \"B:W21:B1\"]\n{Black to play}\n", "2 games"},
                                                               {"[FEN \"B:W21:B1\"]", "2 games"},
                                                               {"1. 9-13 1-0 {Over.}\r\n", "2 games"},
                                                               {"\xef\xbb\xbf\n", "1 games"}};
  for (const auto& [before, games] : files) {
    write("a.pdn", before);
    EXPECT_EQ(run("damier play --depth 1 --hash 1 --pdn a.pdn", "11-15\nquit\n").status, 0);
    EXPECT_THAT(read("a.pdn"), ::testing::StartsWith(before));
    EXPECT_THAT(run("damier pdn a.pdn").err, ::testing::MatchesRegex(games + ", . plies, 0 errors\n")) << before;
  }
}

using CommandsThreads = Commands;

TEST_F(CommandsThreads, AnalyzeToADepthGivesOneResultOnAnyNumberOfCores) {
  write("a.pdn", "11-15 23-19 8-11 22-17 9-13 17-14 10x17 21x14 *\n\n9-14 22-18 5-9 24-19 *");
  const std::string command = "damier analyze a.pdn --depth 5 --hash 1 --threads ";
  const ShellResult alone = run(command + "1");
  EXPECT_THAT(alone.out, HasSubstr("[%eval"));
  EXPECT_EQ(run(command + "3").out, alone.out);
}

// Job control keeps the shell from making its background jobs deaf to Ctrl-C.
std::string interrupting(std::string_view command, std::string_view awaited) {
  return fmt::format(
      "set -m; mkfifo keys; touch said; exec 3<>keys; cat >&3\n{} <keys >said 2>&1 &\nuntil grep -q '{}' said || ! "
      "kill -0 $!; do sleep 0.02; done; kill -INT $!; wait $!",
      command, awaited);
}

TEST_F(Commands, AnInterruptedAnalysisStillWritesEveryGame) {
  write("a.pdn", fmt::format("[FEN \"B:W18:B14\"] 14x23 *\n\n11-15 {{mine}} *"));
  const ShellResult result =
      run(interrupting("damier analyze a.pdn --depth 100 --threads 1 --out b.pdn", "1 of 2 plies"));
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(read("b.pdn"), HasSubstr("{[%eval #1] Black wins by force.}"));
  EXPECT_THAT(read("b.pdn"), EndsWith("\n1. 11-15 {mine} *\n\n"));
}

TEST_F(Commands, PlayKeepsTheGameAtCtrlCWhoeverIsToMove) {
  EXPECT_EQ(run(interrupting("damier play --depth 100", "11-15$"), "11-15\n").status, 0);
  EXPECT_THAT(read("damier-games.pdn"), EndsWith("\n1. 11-15 *\n\n"));
  EXPECT_EQ(run("rm keys said; " + interrupting("damier play --depth 2 --load damier-games.pdn", "Your")).status, 0);
  EXPECT_EQ(run("damier pdn damier-games.pdn").err, "1 games, 2 plies, 0 errors\n");
}

TEST_F(Commands, PlayIsInColourOnlyOnATerminal) {
  EXPECT_THAT(run("damier play").out, Not(HasSubstr("\x1b")));
  if (run("command -v script").status != 0) GTEST_SKIP() << "there is no script(1) to give a terminal";
  EXPECT_THAT(run("TERM=xterm NO_COLOR= script -qc 'damier play' /dev/null", "quit\n").out, HasSubstr("\x1b["));
  const ShellResult plain = run("TERM=xterm NO_COLOR=1 script -qc 'damier play' /dev/null", "quit\n");
  EXPECT_THAT(plain.out, HasSubstr("(b)"));
  EXPECT_THAT(plain.out, Not(HasSubstr("\x1b")));
}

TEST_F(Commands, BadUsageIsStatusTwo) {
  for (const char* arguments : {"play --level 11", "play --colour green", "play --fen B:W1:B1", "analyze",
                                "analyze a.pdn --movetime 0", "pdn", "pdn a.pdn --check --out b.pdn"})
    EXPECT_EQ(run(fmt::format("damier {}", arguments)).status, 2) << arguments;
}

}  // namespace
}  // namespace damier
