#include <sched.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "engine/network/network_file.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;

std::string answers_to(const std::string& commands, const std::string& flags = "") {
  const ShellResult result = shell("damier --hash 1 " + flags, commands);
  EXPECT_EQ(result.status, 0) << result.err;
  return result.out;
}

// A script that talks with a running engine: `say LINE`, and `await WORD`, which prints the lines up to one with it.
std::string dialogue(const std::string& script) {
  return shell(
             "coproc damier --hash 1; exec 3>&${COPROC[1]} 4<&${COPROC[0]}; say() { echo \"$*\" >&3; }\n"
             "await() { while read -r -t 100 line <&4; do [[ $line == info* && $1 != info ]] || echo \"$line\";"
             " [[ $line != $1* ]] || return 0; done; }\n" +
             script + "\nsay quit; wait")
      .out;
}

TEST(Uci, GreetsInEitherDialectWithEveryOption) {
  const std::string greeting = answers_to("uci\nisready\n");
  EXPECT_THAT(greeting, StartsWith("id name Damier"));
  EXPECT_THAT(greeting, EndsWith("uciok\nreadyok\n"));
  for (const char* name : {"Hash", "Threads", "MultiPV", "Ponder", "MoveOverhead", "WeightsFile", "Search", "Level",
                           "EndgamePath", "EndgamePieces", "OwnBook"})
    EXPECT_THAT(greeting, HasSubstr(fmt::format("option name {} type ", name)));
  EXPECT_THAT(answers_to("ugi\r\n"), EndsWith("ugiok\n"));
}

TEST(Uci, AVeryShortSearchSendsOnlyItsLastLinesAndAllOfThem) {
  EXPECT_THAT(answers_to("go movetime 1\n", "--multipv 2"),
              ContainsRegex("multipv 1 [^\n]*\n[^\n]*multipv 2 [^\n]*\nbestmove [0-9]"));
  // A busy machine may hold up one search, but hardly all.
  std::string searches;
  for (int search = 0; search < 20; ++search) searches += "go movetime 1000 depth 3\n";
  EXPECT_THAT(answers_to(searches), ContainsRegex("bestmove [^\n]*\ninfo depth 3 [^\n]*\nbestmove"));
}

TEST(Uci, NeverTakesMuchMoreMemoryThanItsHash) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer takes memory of its own";
#endif
  const std::string peak = dialogue(
      "say setoption name Hash value 96; say setoption name Hash value 100; say setoption name Threads value 128\n"
      "say go nodes 100000; await bestmove >/dev/null; awk '/^VmHWM/ { print int($2 / 1024) }' "
      "/proc/$COPROC_PID/status");
  EXPECT_THAT(std::stoi(peak), testing::AllOf(testing::Ge(100), testing::Le(100 + 64)));
}

TEST(Uci, TakesItsHashAtIsreadyAndNotBefore) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer takes memory of its own";
#endif
  std::istringstream sizes(
      dialogue("size() { awk '/^VmRSS/ { print int($2 / 1024) }' /proc/$COPROC_PID/status; }\n"
               "say setoption name Hash value 48; say uci; await uciok >/dev/null; size\n"
               "say isready; await readyok >/dev/null; size"));
  int before = 0, after = 0;
  sizes >> before >> after;
  EXPECT_LT(before, 32);
  EXPECT_GE(after, 48);
}

TEST(Uci, RefusesAHashThatCannotBeHadAndPlaysOn) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer needs more address space";
#endif
  const std::string limited = "ulimit -v 1000000; damier --hash ";
  EXPECT_THAT(shell(limited + "1", "setoption name Hash value 2048\nisready\ngo depth 1\n").out,
              ContainsRegex("^info string error: .*memory for a Hash of 2048 MB\nreadyok\n.*bestmove [0-9]"));
  EXPECT_THAT(shell(limited + "2048").err, HasSubstr("not enough memory for a Hash of 2048 MB"));
}

TEST(Uci, SkipsUnknownWordsAndIsSilentOnDebug) {
  EXPECT_EQ(answers_to("debug on\njoho debug off\nregister later\njoho isready joho\n"), "readyok\n");
  EXPECT_EQ(answers_to("joho setoption joho name Level value 3\nposition joho startpos joho moves 11-15\n"
                       "query joho p1turn\n"),
            "response false\n");
  EXPECT_THAT(answers_to("go joho 7 depth 2 joho\n"),
              ContainsRegex("^info depth 1 [^\n]*\ninfo depth 2 [^\n]*\nbestmove [0-9]"));
  EXPECT_THAT(answers_to("go dpeth 2\n"), ContainsRegex("^info string skipped 'dpeth 2'.*bestmove [0-9]"));
  EXPECT_THAT(dialogue("say go infinite; say joho stop; await bestmove"), ContainsRegex("^bestmove [0-9]"));
}

TEST(Uci, LooksForAMateAndStops) {
  EXPECT_THAT(answers_to("go mate 3\n"), ContainsRegex("score cp [^\n]*\nbestmove [0-9-]+\n$"));
  EXPECT_THAT(answers_to("position fen B:W21,23:B5,9,14\ngo mate 50\n"),
              ContainsRegex("score mate 2 [^\n]*\nbestmove 14-17\n$"));
  // This level's own search is one ply deep.
  EXPECT_THAT(answers_to("position fen B:WK29:BK18\ngo mate 2\n", "--level 1"),
              EndsWith(" pv 18-22 29-25 22x29\nbestmove 18-22\n"));
}

TEST(Uci, ClearsItsHashByAButtonAndTakesANameWithABlank) {
  const auto last_search = [](const std::string& before) {
    return shell("damier --hash 1 | grep '^info depth 8' | tail -n 1 | cut -d ' ' -f 11,12", before + "go depth 8\n")
        .out;
  };
  EXPECT_NE(last_search("go depth 8\n"), last_search(""));
  EXPECT_EQ(last_search("go depth 8\nsetoption name Clear Hash\n"), last_search(""));
  const std::string greeting = answers_to("setoption name Move Overhead value 77\nuci\n");
  EXPECT_THAT(greeting, HasSubstr("option name MoveOverhead type spin default 77 "));
  EXPECT_THAT(greeting, HasSubstr("option name Clear Hash type button\n"));
  EXPECT_THAT(greeting, HasSubstr("option name EndgamePieces type spin default 8 min 0 max 10\n"));
  EXPECT_THAT(greeting, HasSubstr("option name OwnBook type check default false\n"));
}

TEST(Uci, ShowsTheChancesAfterTheScoreWhenAsked) {
  const std::string ask = "setoption name UCI_ShowWDL value true\n";
  EXPECT_THAT(answers_to(ask + "go depth 1\n"), ContainsRegex("score cp -?[0-9]+ wdl [0-9]+ [0-9]+ [0-9]+ nodes"));
  EXPECT_THAT(answers_to(ask + "position fen B:W21,23:B5,9,14 moves 14-17\ngo depth 8\n"),
              HasSubstr("score mate -1 wdl 0 0 1000 nodes"));
}

TEST(Uci, FinishesALimitedSearchAtTheEndOfInput) {
  EXPECT_THAT(answers_to("position startpos moves 11-15\ngo depth 6"),
              ContainsRegex("info depth 6 seldepth [0-9]+ multipv 1 score cp -?[0-9]+ nodes [0-9]+ nps [0-9]+ hashfull "
                            "[0-9]+ tbhits 0 time [0-9]+ pv 2[0-9x -]+\nbestmove 2[1-4]-[0-9]+\n$"));
}

TEST(Uci, CountsMovesToAWinAndNamesTheReplyOnlyWithPonder) {
  const std::string shot = "position fen B:W21,23:B5,9,14\ngo depth 8\n";
  EXPECT_THAT(answers_to(shot), ContainsRegex("score mate 2 .*bestmove 14-17\n$"));
  EXPECT_THAT(answers_to("setoption name ponder value true\n" + shot), EndsWith("bestmove 14-17 ponder 21x14\n"));
  EXPECT_THAT(answers_to("position fen B:W21,23:B5,9,14 moves 14-17\ngo depth 8\n"), HasSubstr("score mate -1 "));
}

TEST(Uci, KeepsToSearchmovesAndHasNoMoveInALostGame) {
  EXPECT_THAT(answers_to("go depth 4 searchmoves 12-16\n"), EndsWith("bestmove 12-16\n"));
  EXPECT_THAT(answers_to("position fen B:W32:B28\ngo depth 3\n"), "info depth 0 score mate 0\nbestmove none\n");
}

TEST(Uci, GivesAScoreBeforeItsMoveWhateverTheLimit) {
  for (const char* go : {"go nodes 1\n", "go movetime 0\n", "go btime 0 wtime 0\n", "go infinite\nstop\n"})
    EXPECT_THAT(answers_to(go), ContainsRegex(" score cp [^\n]*\nbestmove [0-9]")) << go;
}

TEST(Uci, EndsWithDifferentMovesInItsLines) {
  EXPECT_EQ(shell("damier | grep '^info' | tail -n 3 | sed 's/.* pv //; s/ .*//' | sort -u | wc -l",
                  "setoption name MultiPV value 3\nposition startpos moves 11-15 23-19\ngo nodes 38000\n")
                .out,
            "3\n");
}

// A single thread repeats its count of nodes, which two never do.
TEST(UciThreads, AreNoMoreThanTheCores) {
  const auto bench = [](int threads) {
    return shell(fmt::format("taskset --cpu-list {} damier bench --threads {} | sed '$d'", sched_getcpu(), threads))
        .out;
  };
  EXPECT_THAT(bench(256), testing::AllOf(HasSubstr("B:W21-32:B1-12"), bench(1)));
}

TEST(Uci, AnswersPerftQueriesAndTheBoard) {
  EXPECT_THAT(answers_to("go perft 7\nquit\n"), ContainsRegex("^([0-9-]+: [0-9]+\n){7}Nodes searched: 179740\n$"));
  const std::string questions = "query p1turn\nquery gameover\nquery result\n";
  EXPECT_EQ(answers_to(questions), "response true\nresponse false\nresponse none\n");
  EXPECT_EQ(answers_to("position fen B:W14:B9 moves 9x18\n" + questions),
            "response false\nresponse true\nresponse p1win\n");
  EXPECT_THAT(answers_to("position fen \"w:bk1:w30-32.\"\nd\n"), EndsWith("Fen: W:W30,31,32:BK1\n"));
}

TEST(Uci, RefusesABadCommandByNameAndChangesNothing) {
  const std::string before = "position fen B:W21:B9\n";
  const std::string state = answers_to(before + "d\neval\n");
  for (const auto& [command, named] :
       std::vector<std::pair<std::string, std::string>>{{"castle", "castle"},
                                                        {"position fen B:W33:B1", "33"},
                                                        {"position startpos 11-15", "moves"},
                                                        {"position startpos moves 11-15 11-15", "11-15"},
                                                        {"setoption name Luck value 1", "Luck"},
                                                        {"setoption name Hash value lots", "lots"},
                                                        {"setoption name WeightsFile value missing.net", "missing.net"},
                                                        {"setoption name SearchTuning value luck=1", "luck"},
                                                        {"position fen " + std::string(2 << 20, '1'), "limit"}}) {
    const std::string answers = answers_to(fmt::format("{}{}\nd\neval\n", before, command));
    const std::size_t end = answers.find('\n');
    EXPECT_THAT(answers.substr(0, end), testing::AllOf(StartsWith("info string error: "), HasSubstr(named)));
    EXPECT_EQ(answers.substr(end + 1), state);
  }
  EXPECT_THAT(answers_to("go depth soon\n"), ContainsRegex("^info string error: .*soon.*\nbestmove none\n$"));
}

TEST(Uci, LoadsOtherWeightsAndRunsThePapersSearch) {
  const ScratchFolder folder;
  const std::string counter = (folder / "counter.net").string();
  save_network(counter, {PaperNetwork{.king_value = 1.5}, {}});
  const std::string ask = "position fen B:W29,30:BK1,2\neval\nsetoption name Search value paper\ngo depth 4\n";
  const std::string expected = fmt::format("eval {:.6f}\n.*info string value {:.6f}", std::tanh(0.5), std::tanh(0.5));
  EXPECT_THAT(answers_to(ask, "--weights " + counter), ContainsRegex(expected));
  EXPECT_THAT(answers_to(fmt::format("setoption name WeightsFile value {}\n{}", counter, ask)),
              ContainsRegex(expected));
}

TEST(Engine, WithBadWeightsOrFlagsDoesNotStart) {
  const ScratchFolder folder;
  replace_file(folder / "cut.net", contents_of(source_path("weights/paper.net")).substr(0, 500));
  const ShellResult cut = shell("damier --weights " + (folder / "cut.net").string());
  EXPECT_EQ(cut.status, 1);
  EXPECT_THAT(cut.err, HasSubstr("cut.net: "));
  EXPECT_EQ(shell("damier --wieghts x").status, 2);
  EXPECT_EQ(shell("DAMIER_SIMD=mmx damier").status, 1);
}

TEST(Engine, HasOneSignatureOnEveryRun) {
  const auto signature = [] { return shell("damier bench --depth 6 | tail -n 1 | sed 's/ [0-9]* nps$//'").out; };
  EXPECT_THAT(signature(), ContainsRegex("^[0-9]{3,} nodes\n$"));
  EXPECT_EQ(signature(), signature());
}

TEST(UciThreads, AnswersIsreadyAndStopDuringASearch) {
  EXPECT_THAT(dialogue("say setoption name Threads value 2; say go infinite; await info; say isready; await readyok\n"
                       "say stop; await bestmove"),
              ContainsRegex("\nreadyok\nbestmove [0-9-]+\n$"));
}

TEST(UciThreads, HoldsItsMoveBackUntilThePonderhit) {
  EXPECT_THAT(dialogue("say go ponder depth 1; await info; say isready; await readyok; say ponderhit; await bestmove"),
              ContainsRegex("\nreadyok\nbestmove [0-9-]+\n$"));
}

TEST(Uci, PlaysAWholeLegalGameWithThePapersChampion) {
  const std::string moves = dialogue(
      "say setoption name WeightsFile value " + source_path("weights/paper.net").string() +
      "; moves=\nwhile say position startpos moves $moves; say query gameover; [[ $(await response) == *false ]]; do\n"
      "say go depth 3; best=$(await bestmove); moves+=\" ${best#bestmove }\"; done; echo -n $moves");
  EXPECT_TRUE(game_of("", moves).ending()) << moves;
}

}  // namespace
}  // namespace damier
