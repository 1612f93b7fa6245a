#include <csignal>
#include <nlohmann/json.hpp>

#include "engine/notation/pdn/reader.hpp"
#include "tests/support/fixtures.hpp"

namespace damier::arena {
namespace {

using ::testing::AllOf;

const std::string kDamier = " --engine name=D cmd=damier option.Hash=1 ";

// Runs commands in a folder that holds the mocks, and `short.fen`, an ending of a few moves.
class Arena : public ::testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_symlink(source_path("tests/mocks/engine"), folder_ / "mock");
    std::filesystem::create_symlink(program_path("../tests/bin/mock_plug_in.so"), folder_ / "mock.so");
    replace_file(folder_ / "short.fen", "B:W21,30:B1,9,10\n");
  }

  ShellResult run(const std::string& command) const {
    return shell(fmt::format("cd {}\n{}", folder_.path().string(), command));
  }

  ShellResult play(const std::string& words, const std::string& program = "damier-arena") const {
    ShellResult result = run(fmt::format("{} --pdn games.pdn --json result.json --log log {}", program, words));
    EXPECT_EQ(result.status, 0) << result.err;
    return result;
  }

  nlohmann::json json() const { return nlohmann::json::parse(contents_of(folder_ / "result.json")); }
  std::vector<pdn::Record> games() const { return read_games(folder_ / "games.pdn"); }
  std::string log() const { return contents_of(folder_ / "log"); }

  ScratchFolder folder_;
};

TEST_F(Arena, OneEnginePlaysTheSameGamesOverEveryProtocol) {
  const ShellResult result = play(
      "--engine name=uci --engine name=ugi protocol=ugi --engine name=hub protocol=hub --each cmd=damier option.Hash=1 "
      "--depth 2 --games 2 --concurrency 2 --max-plies 60");
  const std::vector<pdn::Record> records = games();
  ASSERT_EQ(records.size(), 6);
  for (const pdn::Record& record : records)
    EXPECT_TRUE(std::ranges::equal(record.game().moves(), records[0].game().moves()));
  EXPECT_THAT(result.out, AllOf(HasSubstr("ugi vs hub: "), HasSubstr("Score 50.0%"), HasSubstr("Elo   +0.0 [")));
  const nlohmann::json standings = json();
  for (const auto& engine : standings["engines"]) {
    EXPECT_THAT(engine["own_name"].get<std::string>(), StartsWith("Damier "));
    EXPECT_EQ(engine["nodes"], standings["engines"][0]["nodes"]);
    EXPECT_GT(engine["nodes"], 0);
  }
}

TEST_F(Arena, EachProtocolGetsTheClocksInItsOwnWords) {
  play(
      "--engine name=uci tc=900+2 --engine name=ugi protocol=ugi tc=40/800+3 --engine name=hub protocol=hub tc=700+4 "
      "--each cmd=damier option.Hash=1 --games 2 --openings <(echo B:W18:B14)");
  EXPECT_THAT(log(), AllOf(HasSubstr("uci@1 > position fen B:W18:B14\n"),
                           HasSubstr("uci@1 > go btime 900000 wtime 800000 binc 2000 winc 3000\n"),
                           HasSubstr("ugi@1 > uginewgame\n"),
                           HasSubstr("ugi@1 > go p1time 800000 p2time 900000 p1inc 3000 p2inc 2000 movestogo 40\n"),
                           HasSubstr("hub@1 > set-param name=Hash value=1\n"),
                           HasSubstr("hub@1 > level time=696.000 inc=4.000\n"), HasSubstr("hub@1 > quit\n")));
}

TEST_F(Arena, WhitesClockIsWhitesWhenWhiteIsToMove) {
  play(
      "--engine name=A tc=900 --engine name=B tc=800 --each cmd=damier option.Hash=1 --games 1 "
      "--openings <(echo W:W18:B14)");
  EXPECT_THAT(log(), HasSubstr("B@1 > go btime 900000 wtime 800000 binc 0 winc 0\n"));
}

struct MockFault {
  std::string fault, limit, termination;
};

void PrintTo(const MockFault& mock, std::ostream* out) { *out << mock.fault; }

class ArenaWithMock : public Arena, public ::testing::WithParamInterface<MockFault> {};

TEST_P(ArenaWithMock, TheMockForfeitsWithItsReasonAndLeavesNoProcess) {
  const MockFault& mock = GetParam();
  const ShellResult result = play(fmt::format("{}--engine cmd=./mock arg={} arg=. {} --depth 1 --games 2 --timeout 300",
                                              kDamier, mock.fault, mock.limit));
  EXPECT_THAT(result.out, HasSubstr("D vs mock: +2 =0 -0"));
  EXPECT_THAT(result.err, HasSubstr("mock forfeits game 2 against D: " + mock.termination));
  for (const pdn::Record& game : games())
    EXPECT_THAT(std::string(game.tag("Termination")), StartsWith(mock.termination));
  EXPECT_EQ(json()["engines"][1]["forfeits"][std::string(split(mock.termination, ':').front())], 2);
  const std::string pids = contents_of(folder_ / "pids");
  EXPECT_GE(split_words(pids).size(), 2);
  for (const std::string_view pid : split_words(pids)) EXPECT_NE(kill(static_cast<pid_t>(*to_integer(pid)), 0), 0);
}

INSTANTIATE_TEST_SUITE_P(
    Faults, ArenaWithMock,
    ::testing::Values(MockFault{"exit", "",
                                "crash: exited with status 3 without giving a move; it last wrote: out of cheese"},
                      MockFault{"signal", "", "crash: was killed by signal 9"},
                      MockFault{"orphan", "", "crash: exited with status 0"},
                      MockFault{"hang", "tc=0.1", "time: did not move in the 0.100 s on its clock"},
                      MockFault{"flood", "", "flood: wrote over 16777216 bytes without a move"},
                      MockFault{"flood-errors", "", "flood: wrote over 16777216 bytes without a move"},
                      MockFault{"endless-line", "", "flood: wrote a line of over 1048576 bytes"},
                      MockFault{"illegal", "", "illegal move: illegal move '1-32'"},
                      MockFault{"nonsense", "", "illegal move: '"},
                      MockFault{"resign", "", "illegal move: 'none' is not a move"}));

TEST_F(Arena, AnOptionIsSentAsTheEngineSpellsItOrRefused) {
  const std::string match = kDamier + "--depth 1 --games 1 --engine cmd=./mock arg=exit arg=. ";
  play(match + "'option.skill level=2'");
  EXPECT_THAT(log(), HasSubstr("> setoption name Skill Level value 2\n"));
  for (const auto& [option, cause] : {std::pair("'option.Skill Level=50'", "from 1 to 9, not '50'"),
                                      std::pair("option.Skil=3", "it lists no option 'Skil'")}) {
    const ShellResult result = run("damier-arena" + match + option);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST_F(Arena, PlaysNoGameTwiceAtAFixedDepth) {
  const std::string match = "built-in built-in --hash 1 --depth 1 --max-plies 8 ";
  const ShellResult result = play(match + "--openings 2move --games 1880", "damier-train match");
  EXPECT_THAT(result.err, HasSubstr("only 94 different games"));
  EXPECT_EQ(games().size(), 94);
  // The 156 ballots begin with the seven first moves, and the two lines of the file reach one position.
  play(match + "--opening-plies 1 --sprt 0 1", "damier-train match");
  EXPECT_EQ(json()["games"], 14);
  replace_file(folder_ / "two.txt", "9-13 22-18 11-16\n11-16 22-18 9-13\n11-15\n");
  play(match + "--openings two.txt --games 4", "damier-train match");
  EXPECT_EQ(games().back().tag("Opening"), "11-15");
}

TEST_F(Arena, APlugInsBookIsOffUnlessAskedFor) {
  play(
      fmt::format("--engine name=off --engine name=on option.book=1 --each protocol=checkerboard option.hashsize=1 "
                  "cmd={} --movetime 1 --timeout 300 --games 2 --opening-plies 0 --max-plies 1",
                  program_path("damier.so").string()));
  const std::vector<pdn::Record> records = games();
  EXPECT_THAT(records.at(0).line.plies.at(0).comments.at(0), Not(HasSubstr("book")));
  EXPECT_THAT(records.at(1).line.plies.at(0).comments.at(0), HasSubstr("book"));
}

TEST_F(Arena, AnAnalysisBlamesNoPlayerForItsOpening) {
  play(
      "built-in built-in --hash 1 --depth 4 --games 1 --max-plies 6 --openings <(echo 9-13 21-17 11-15 24-19 15x24 "
      "28x19)",
      "damier-train match");
  EXPECT_THAT(run("damier analyze games.pdn --depth 4 --hash 1").out, HasSubstr("White had 0 choices"));
}

TEST_F(Arena, AnEngineIsStartedAgainAfterAForfeitInItsOwnFolder) {
  std::filesystem::create_directory(folder_ / "home");
  play(kDamier + "--engine cmd=./mock arg=once arg=. dir=home --depth 2 --games 4 --max-plies 8");
  EXPECT_TRUE(exists(folder_ / "home/pids"));
  EXPECT_EQ(json()["games"], 4);
  EXPECT_EQ(json()["endings"]["crash"], 1);
}

TEST_F(Arena, AKilledArenaTakesItsEnginesWithIt) {
  // Whoever inherits the dead may be slow to reap them, so a zombie counts as gone.
  const ShellResult result =
      run("damier-arena" + kDamier + R"(--engine cmd=./mock arg=hang arg=. --depth 1 --timeout 500 &
    until [ -e hanging ]; do sleep 0.01; done
    kill -s KILL $!
    living() { for pid in $(cat pids); do grep -s '^State:.[^ZX]' /proc/$pid/status; done | grep -q .; }
    for try in $(seq 3000); do living || exit 0; sleep 0.02; done
    exit 1)");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(split_words(contents_of(folder_ / "pids")).size(), 2);
}

TEST_F(Arena, ResumesAfterAKillOrAnInterruptWithEachGameOnce) {
  const std::string match = "damier-arena" + kDamier +
                            "--engine cmd=damier option.Hash=1 --movetime 1 --timeout 300 --openings 11man --max-plies "
                            "12 --concurrency 2 --pdn games.pdn "
                            "--json result.json --resume --games ";
  const std::string until_it_grows = R"(10000000 &
    size() { stat -c %s games.pdn 2>/dev/null || echo 0; }
    before=$(size); until (($(size) > before)); do sleep 0.01; done
    )";
  run(match + until_it_grows + "kill -s KILL $!; wait $!");
  const ShellResult stopped = run(match + until_it_grows + "kill -s TERM $!; wait $!");
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.err, HasSubstr("go on with --resume"));
  EXPECT_EQ(json()["finished"], false);

  const int total = json()["games"].get<int>() + 3;
  EXPECT_EQ(run(fmt::format("{}{}", match, total)).status, 0);
  EXPECT_EQ(json()["finished"], true);
  int round = 0;
  for (const pdn::Record& game : games()) ASSERT_EQ(game.tag("Round"), fmt::format("{}", ++round));
  EXPECT_EQ(round, total);
}

TEST_F(Arena, ReplaysAGameInWhichItWasStopped) {
  const ShellResult result =
      play("--engine cmd=./mock arg=suspend arg=." + kDamier + "--tc 900 --games 1 --openings <(echo B:W18:B14)");
  EXPECT_THAT(result.err, HasSubstr("Game 1 was replayed after a suspension."));
  EXPECT_EQ(games().size(), 1);
  EXPECT_EQ(json()["engines"][0]["moves"], 1);
}

TEST_F(Arena, TakesAnEngineThatPadsEveryLine) {
  replace_file(folder_ / "padded", R"(damier | sed -u 's/ /\t /g; s/.*/ \t& \t\r/')");
  const ShellResult result = play(
      "--engine name=uci ponder=true --engine name=ugi protocol=ugi --engine name=hub protocol=hub "
      "--each cmd=sh arg=padded option.Hash=1 --depth 2 --games 1 --max-plies 8");
  EXPECT_THAT(result.err, Not(HasSubstr("warning")));
  EXPECT_EQ(json()["endings"]["adjudication"], 3);
  EXPECT_THAT(json()["engines"][0]["own_name"].get<std::string>(), StartsWith("Damier "));
}

TEST_F(Arena, PondersOverUciAndHubAndInTheTrainer) {
  const std::string match = " --ponder --depth 4 --games 2 --max-plies 40";
  play("--engine name=uci --engine name=hub protocol=hub --each cmd=damier option.Hash=1" + match);
  for (const char* line : {"uci@1 > setoption name Ponder value true", "uci@1 > go ponder depth 4", "uci@1 > ponderhit",
                           "uci@1 > stop", "hub@1 > go ponder", "hub@1 > ponder-hit", "hub@1 > stop"})
    EXPECT_THAT(log(), HasSubstr(fmt::format("{}\n", line)));
  EXPECT_EQ(json()["forfeits"].size(), 0);
  play("built-in built-in --hash 1" + match, "damier-train match");
  EXPECT_EQ(json()["engines"][1]["ponder"], true);
  EXPECT_EQ(games().size(), 4);
}

TEST_F(Arena, SaysWhichModelTheSprtUses) {
  for (const auto& [flag, model] : {std::pair("", "logistic"), std::pair("--sprt-model normalised", "normalized")}) {
    const ShellResult result =
        play(fmt::format("built-in built-in --hash 1 --depth 1 --games 2 --sprt 0 5 {}", flag), "damier-train match");
    EXPECT_THAT(result.out, HasSubstr(fmt::format("Model {} Elo", model)));
    EXPECT_EQ(json()["pairings"][0]["sprt"]["model"], model);
  }
}

TEST_F(Arena, ResumesFromAnyFolderWithPathsTypedForEither) {
  ASSERT_EQ(run("mkdir -p first/tables other && cd first && cp ../short.fen . && echo B:W18:B14 >>short.fen && ln -s "
                "$(which damier) engine && "
                "damier-train new --out a.net && damier-train endgames --pieces 2 --out tables")
                .status,
            0);
  for (const std::string command :
       {"damier-train match {0}a.net built-in --hash 1 --endgame-path {0}tables",
        "damier-arena --engine cmd={0}engine option.WeightsFile={0}a.net --engine name=B cmd=engine dir={0}. "
        "option.EndgamePath=tables --each option.Hash=1"}) {
    const auto match = [&](const char* folder, const char* inputs, int count) {
      return run(fmt::format(fmt::runtime("cd {1} && " + command +
                                          " --openings {0}short.fen --adjudicate-path {0}tables --depth 1 --resume "
                                          "--pdn ../games.pdn --games {2}"),
                             inputs, folder, count));
    };
    run("rm -f games.pdn*");
    int count = 0;
    for (const auto& [folder, inputs] :
         {std::pair("first", ""), std::pair("other", ""), std::pair("other", "../first/"), std::pair("first", "")}) {
      const ShellResult result = match(folder, inputs, ++count);
      ASSERT_EQ(result.status, 0) << result.err;
    }
    const std::vector<pdn::Record> records = games();
    ASSERT_EQ(records.size(), 4);
    EXPECT_EQ(records[2].tag("Black"), records[0].tag("Black"));
    run("cp -rT first copy");
    EXPECT_THAT(match("other", "../copy/", 5).err, HasSubstr("it is another match's"));
  }
}

TEST_F(Arena, ResumesByItsStoredCommandFromAnyFolderAndAfterAMove) {
  for (const auto& [program, engines] :
       {std::pair("damier-train match", "--hash 1 a.net built-in"),
        std::pair("damier-arena",
                  "--engine name=A option.WeightsFile=a.net --engine name=B --each cmd=damier option.Hash=1")}) {
    const ShellResult result =
        run(fmt::format("set -e; rm -rf moved; mkdir first; cd first; damier-train new --out a.net\n"
                        "match() {{ {0} {1} --depth 1 --max-plies 9 --event Cup \"$@\"; }}\n"
                        "match --games 5 --pdn ../whole.pdn\n"
                        "match --games 1 --pdn games.pdn --json result.json\n"
                        "{0} --resume --pdn games.pdn --games 3 --sprt 0 7\n"
                        "cd ..; mv first moved; {0} --resume --state moved/games.pdn.resume --games 5\n"
                        "{0} --resume --pdn moved/games.pdn; cp moved/result.json .",
                        program, engines));
    ASSERT_EQ(result.status, 0) << result.err;
    const std::vector<pdn::Record> whole = read_games(folder_ / "whole.pdn"),
                                   parts = read_games(folder_ / "moved/games.pdn");
    ASSERT_EQ(parts.size(), 5);
    EXPECT_TRUE(std::ranges::equal(parts.back().game().moves(), whole.back().game().moves()));
    EXPECT_EQ(parts.back().tag("Event"), "Cup");
    EXPECT_EQ(json()["games"], 5);
    EXPECT_EQ(json()["pairings"][0]["sprt"]["elo1"], 7);
  }
  EXPECT_THAT(run("damier-train match --resume --pdn moved/games.pdn").err, HasSubstr("is one of damier-arena"));
  EXPECT_THAT(run("damier-arena --resume --pdn none.pdn").err, HasSubstr("there is no match to resume"));
}

TEST_F(Arena, DoesNotResumeOnceAnInputHasChanged) {
  for (const auto& [change, file] : {std::pair("damier-train new --seed 2 --out a.net --overwrite", "a.net"),
                                     std::pair("echo >>bin/engine", "engine"),
                                     std::pair("damier-train endgames --pieces 3 --out tables", "tables")}) {
    ASSERT_EQ(run("rm -rf a.net bin tables games.*; mkdir bin; printf '#!/bin/sh\\nexec damier\\n' >bin/engine\n"
                  "chmod +x bin/engine; damier-train new --out a.net; damier-train endgames --pieces 2 --out tables\n"
                  "PATH=$PATH:$PWD/bin damier-arena --engine cmd=engine option.WeightsFile=a.net option.Hash=1" +
                  kDamier +
                  "--depth 1 --max-plies 6 --adjudicate-endgames --each option.EndgamePath=tables --games 1 --pdn "
                  "games.pdn && " +
                  change)
                  .status,
              0);
    const std::string resume = "PATH=$PATH:$PWD/bin damier-arena --resume --pdn games.pdn --games 2";
    EXPECT_THAT(run(resume).err, HasSubstr(fmt::format("{} has changed since the match began", file)));
    EXPECT_EQ(games().size(), 1);
    EXPECT_EQ(run(resume + " --allow-changed-inputs").status, 0);
  }
}

// The second release saved it after three games of this command.
TEST_F(Arena, ResumesAMatchWhoseStateIsOfVersionTwo) {
  std::filesystem::copy(source_path("tests/data/match-of-three-games-2.resume"), folder_ / "result.json.resume");
  const std::string resume = "damier-arena --json result.json --resume --games 4 ";
  EXPECT_THAT(run(resume).err, HasSubstr("repeat that, and add --resume"));
  EXPECT_THAT(run(resume + kDamier + "--engine cmd=damier option.Hash=1 --depth 1 --max-plies 8").err,
              HasSubstr("Resuming after 3 games."));
  EXPECT_EQ(run("damier-arena --json result.json --resume --games 6").status, 0);
  EXPECT_EQ(json()["games"], 6);
}

// The first release saved it after one game of this command.
TEST_F(Arena, ResumesAMatchWhoseStateIsOfVersionOne) {
  std::filesystem::copy(source_path("tests/data/match-of-one-game-1.resume"), folder_ / "result.json.resume");
  const ShellResult result = run("damier-arena" + kDamier +
                                 "--engine cmd=damier dir=. option.Hash=1 tc=40/900+0.0005 --depth 1 "
                                 "--openings <(echo B:W18:B14) --json result.json --resume --games 2");
  EXPECT_THAT(result.err, HasSubstr("Resuming after 1 games."));
  EXPECT_EQ(json()["games"], 2);
}

// The first release saved it after one game of this command.
TEST_F(Arena, ResumesAMatchThatNamedTheFirstReleasesDefaultOfEndgamePieces) {
  std::filesystem::copy(source_path("tests/data/match-with-six-pieces-1.resume"), folder_ / "result.json.resume");
  const std::string match =
      "damier-train match built-in built-in --hash 1 --depth 1 --json result.json --resume --games 2 --endgame-pieces ";
  EXPECT_THAT(run(match + "5").err, HasSubstr("it is another match's"));
  EXPECT_THAT(run(match + "6").err, HasSubstr("Resuming after 1 games."));
  EXPECT_EQ(json()["games"], 2);
}

TEST_F(Arena, TheTrainersRunFindsItsTablesFromAnyFolder) {
  const ShellResult result = run(
      "mkdir other && damier-train endgames --pieces 2 --out tables && damier-train evolve --preset strong --out run "
      "--endgame-path tables --generations 1 --games 2 --measure-every 0 --threads 1 && cd other "
      "&& "
      "damier-train evolve --resume --out ../run --generations 2 && "
      "damier-train evolve --resume --out ../run --generations 3 --endgame-path ../tables/");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(run("damier-train inspect run/best.net").out, HasSubstr(" --endgame-path tables "));
}

TEST_F(Arena, NoOutputReplacesAnInputOrAForeignFileUnasked) {
  ASSERT_EQ(run("damier-train new --out my.net; echo '1. 11-15 *' >openings.pdn; echo notes >notes").status, 0);
  const std::string match = "damier-train match my.net built-in --hash 1 --depth 1 --games 1 --openings openings.pdn ";
  for (const char* file : {"my.net", "openings.pdn", "notes"})
    for (const char* flag : {"--pdn", "--json", "--log", "--state"}) {
      const std::string before = contents_of(folder_ / file);
      EXPECT_THAT(run(fmt::format("{}{} {}", match, flag, file)).err, HasSubstr("--overwrite")) << flag << file;
      EXPECT_EQ(contents_of(folder_ / file), before);
    }
  EXPECT_THAT(run("damier-arena --engine cmd=damier option.Games=openings.pdn --pdn openings.pdn" + kDamier).err,
              HasSubstr("would replace the input"));
  EXPECT_EQ(run(match + "--pdn notes --overwrite").status, 0);
  EXPECT_THAT(contents_of(folder_ / "notes"), AllOf(StartsWith("notes\n"), HasSubstr("[Event ")));
}

TEST_F(Arena, AddsGamesToAStreamOrInTheFilesOwnEncoding) {
  const std::string match = "damier-train match built-in built-in --hash 1 --depth 1 --event Caf\xc3\xa9 --games ";
  run(fmt::format("(echo first; {}2 --pdn /dev/stdout) >stream", match));
  EXPECT_THAT(contents_of(folder_ / "stream"),
              AllOf(StartsWith("first\n[Event "), HasSubstr("[Round \"2\"]"), HasSubstr("*\n\nA vs B: ")));

  run("printf '\\xff\\xfe' >games.pdn; printf '1. 11-15 *' | iconv -t UTF-16LE >>games.pdn");
  const std::string before = contents_of(folder_ / "games.pdn");
  EXPECT_EQ(
      run(fmt::format("{0}1 --pdn games.pdn && truncate -s -40 games.pdn && {0}2 --pdn games.pdn --resume", match))
          .status,
      0);
  EXPECT_THAT(contents_of(folder_ / "games.pdn"), StartsWith(before));
  ASSERT_EQ(games().size(), 3);
  EXPECT_EQ(games().back().tag("Event"), "Caf\xc3\xa9");
}

TEST_F(Arena, CallsAPlugInAsCheckerBoardDoesAndIgnoresItsClaims) {
  play("--engine name=A --engine name=B exact=true --each cmd=mock.so protocol=checkerboard --movetime 250 --games 1");
  const pdn::Record game = games().front();
  EXPECT_EQ(game.result(), game.game().ending().value().result);
  EXPECT_EQ(json()["engines"][0]["own_name"], "Mock plug-in");
  std::vector<std::string> statuses;
  for (const pdn::Ply& ply : std::span(game.line.plies).subspan(3, 4))
    statuses.push_back(join(std::span<const std::string_view>(split_words(ply.comments.at(0))).subspan(1), " "));
  EXPECT_THAT(statuses, ElementsAre("seconds=0.25 info=3 history=fits", "seconds=0.25 info=1 history=fits",
                                    "seconds=0.25 info=2 history=fits", "seconds=0.25 info=0 history=fits"));
  EXPECT_THAT(log(), Not(HasSubstr("history=wrong")));
}

TEST_F(Arena, APlugInThatCrashesOrCheatsHurtsOnlyItself) {
  play(
      "--engine name=A --engine name=B option.fault=crash --engine name=C option.fault=illegal --gauntlet "
      "--each cmd=mock.so protocol=checkerboard --games 2");
  EXPECT_EQ(json()["engines"][0]["wins"], 4);
  EXPECT_EQ(json()["engines"][1]["forfeits"]["crash"], 2);
  EXPECT_EQ(json()["engines"][2]["forfeits"]["illegal move"], 2);
}

TEST_F(Arena, HostsOurOwnPlugInWhichThenRemembersNothing) {
  play(fmt::format("{}depth=2 --engine protocol=checkerboard option.hashsize=1 cmd={} --movetime 1 --timeout 300 "
                   "--openings short.fen",
                   kDamier, program_path("damier.so").string()),
       "XDG_CONFIG_HOME=$PWD HOME=$PWD damier-arena");
  EXPECT_EQ(json()["games"], 2);
  EXPECT_EQ(json()["forfeits"].size(), 0);
  EXPECT_FALSE(exists(folder_ / "damier"));
}

TEST_F(Arena, NamesWhatKeepsAMatchFromStarting) {
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"", 2, "from 2 to 64 engines"},
      {"--engine name=B", 2, "--engine number 1: cmd=PATH is missing"},
      {"--engine cmd=x colour=red", 2, "unknown key 'colour'"},
      {"--engine cmd=x protocol=dxp", 2, "'dxp'"},
      {"--engine cmd=x name=D", 2, "the name 'D' is taken"},
      {"--engine cmd=x --depth 1 --movetime 5", 2, "only one of"},
      {"--engine cmd=x --sprt -1 -5", 2, "ELO0 below ELO1"},
      {"--engine cmd=x --resume", 2, "--resume needs"},
      {"--engine cmd=x --openings short.fen --json ./short.fen", 2, "--json would replace the input short.fen"},
      {"--engine cmd=x --pdn both --log both", 2, "--pdn and --log both name"},
      {"--engine cmd=x --sprt-model normalized", 2, "--sprt-model needs --sprt"},
      {"--engine cmd=x --sprt 0 300 --sprt-model normalized", 2, "from -200 to 200"},
      {"--engine cmd=x protocol=ugi --ponder", 2, "the protocol ugi has no pondering"},
      {"--engine cmd=mock.so protocol=checkerboard ponder=true", 2, "the protocol checkerboard has no pondering"},
      {"--engine cmd=./mock arg=exit arg=. --ponder", 1, "engine mock: it lists no option 'Ponder'"},
      {"--engine cmd=damier option.Hash=1 --log /dev/full", 1, "/dev/full: cannot write"},
      {"--engine cmd=mock.so protocol=checkerboard --depth 2", 2, "no limit of depth or nodes"},
      {"--engine cmd=x --openings 4move", 1, "4move: cannot open"},
      {"--engine cmd=./absent", 1, "absent: No such file"},
      {"--engine cmd=damier dir=absent", 1, "dir=absent is not a folder"},
      {"--engine cmd=false", 1, "engine false: exited with status 1 without giving 'uciok'"},
      {"--engine cmd=sleep arg=600 --timeout 0.05", 1, "did not give 'uciok' within 0.050 s"},
      {"--engine cmd=damier option.WeightsFile=absent.net", 1, "engine damier: absent.net: cannot open"},
      {"--engine cmd=damier protocol=hub option.Hash=big", 1, "'big'"},
      {"--engine cmd=short.fen protocol=checkerboard", 1, "cannot load"},
      {"--engine cmd=mock.so protocol=checkerboard option.book=0", 1, "refuses 'set book 0'"},
      {"--engine protocol=checkerboard option.dbmbytes=0 cmd=" + program_path("damier.so").string(), 1,
       "takes 'set dbmbytes 0' for 1"},
      {"--engine cmd=damier option.Hash=1 --pdn absent/games.pdn", 1, "cannot write"}};
  for (const auto& [words, status, message] : cases) {
    const ShellResult result = run(fmt::format("damier-arena {}{}", words, kDamier));
    EXPECT_EQ(result.status, status) << words;
    EXPECT_THAT(result.err, HasSubstr(message)) << words;
    EXPECT_EQ(result.out, "") << words;
  }
}

TEST_F(Arena, TheTrainersMatchPlaysTheGamesThatTheArenaDoes) {
  ASSERT_EQ(run("damier-train new --out new.net").status, 0);
  const std::string limits = " --nodes 200 --games 2 --max-plies 40";
  play("--engine cmd=damier option.WeightsFile=new.net --engine cmd=damier depth=3 --each option.Hash=1" + limits);
  const ShellResult result =
      play("--hash 1 --b depth=3 --sprt -20 -10 new.net built-in" + limits, "damier-train match");
  EXPECT_THAT(result.out, AllOf(HasSubstr("new.net vs built-in: "), HasSubstr("SPRT  -20 against -10")));
  const std::vector<pdn::Record> records = games();
  ASSERT_EQ(records.size(), 4);
  for (const int game : {0, 1})
    EXPECT_TRUE(std::ranges::equal(records[game].game().moves(), records[game + 2].game().moves()));
  EXPECT_FALSE(std::ranges::equal(records[2].game().moves(), records[3].game().moves()));
}

TEST_F(Arena, TheTrainersMatchNamesABadNetworkOrOption) {
  EXPECT_THAT(run("damier-train match built-in short.fen --hash 1").err, HasSubstr("short.fen: not a Damier network"));
  EXPECT_EQ(run("damier-train match built-in built-in --a Hsh=1").status, 2);
}

TEST_F(Arena, NoCommandOffersAFlagTwice) {
  for (const std::string command :
       {"damier", "damier play", "damier analyze", "damier bench", "damier-arena", "damier-train match",
        "damier-train book", "damier-train tune", "damier-train evolve", "damier-train evolve --preset paper"}) {
    const std::string flags = command + " --help | grep -oE '^  --[a-z-]+' | sort";
    EXPECT_NE(run(flags).out, "") << command;
    EXPECT_EQ(run(flags + " | uniq --repeated").out, "") << command;
  }
  EXPECT_EQ(run("damier-train match built-in built-in --seed 5 --games 2 --nodes 20 --hash 1").status, 0);
}

TEST_F(Arena, DoesNotStartWithoutTheTablesThatWereAskedFor) {
  for (const std::string& command :
       {std::string("damier-train match built-in built-in --endgame-path nowhere"),
        fmt::format("damier-arena{}--engine name=E cmd=damier arg=--endgame-path arg=nowhere", kDamier)}) {
    const ShellResult result = run(command + " --games 2 --depth 1");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("nowhere"));
  }
}

}  // namespace
}  // namespace damier::arena
