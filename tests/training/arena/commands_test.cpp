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

TEST_F(Arena, WarnsOfAnOptionThatIsNotListedButSetsIt) {
  const ShellResult result = play(kDamier +
                                  "--engine cmd=./mock arg=exit arg=. 'option.skill level=2' option.Skil=3 "
                                  "--depth 1 --games 1");
  EXPECT_THAT(result.err, AllOf(HasSubstr("mock lists no option 'Skil'"), Not(HasSubstr("'skill level'"))));
  EXPECT_THAT(log(), AllOf(HasSubstr("> setoption name skill level value 2\n"), HasSubstr("name Skil value 3\n")));
}

TEST_F(Arena, AnEngineIsStartedAgainAfterAForfeitInItsOwnFolder) {
  std::filesystem::create_directory(folder_ / "home");
  play(kDamier + "--engine cmd=./mock arg=once arg=. dir=home --depth 2 --games 4 --openings short.fen");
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
  const std::string match =
      "damier-arena" + kDamier +
      "--engine cmd=damier option.Hash=1 --depth 1 --max-plies 12 --concurrency 2 --pdn games.pdn "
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
      {"--engine cmd=x --openings short.fen --json ./short.fen", 2, "named for two purposes"},
      {"--engine cmd=mock.so protocol=checkerboard --depth 2", 2, "no limit of depth or nodes"},
      {"--engine cmd=x --openings 4move", 1, "4move: cannot open"},
      {"--engine cmd=./absent", 1, "absent: No such file"},
      {"--engine cmd=damier dir=absent", 1, "dir=absent is not a folder"},
      {"--engine cmd=false", 1, "engine false: exited with status 1 without giving uciok"},
      {"--engine cmd=sleep arg=600 --timeout 0.05", 1, "did not give uciok within 0.050 s"},
      {"--engine cmd=damier option.WeightsFile=absent.net", 1, "engine damier: absent.net: cannot open"},
      {"--engine cmd=damier protocol=hub option.Hash=big", 1, "'big'"},
      {"--engine cmd=short.fen protocol=checkerboard", 1, "cannot load"},
      {"--engine cmd=mock.so protocol=checkerboard option.book=0", 1, "refuses 'set book 0'"},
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
