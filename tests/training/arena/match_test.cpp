#include "training/arena/match.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "engine/notation/pdn/reader.hpp"
#include "tests/training/arena/scripted.hpp"
#include "training/arena/recorder.hpp"
#include "training/games/openings.hpp"

namespace damier::arena {
namespace {

OpeningList list_of(std::initializer_list<Game> openings) {
  OpeningList list;
  for (const Game& opening : openings) list.push_back(opening);
  return list;
}

class MatchThreads : public ::testing::Test {
 protected:
  Standings play() const {
    return play_match(settings_, [] { return false; });
  }

  std::vector<pdn::Record> games() const { return read_games(settings_.files.pdn); }

  // "A-B 11-15 23-19 9-13" for each game.
  std::vector<std::string> schedule() const {
    std::vector<std::string> lines;
    for (const pdn::Record& game : games())
      lines.push_back(fmt::format("{}-{} {}", game.tag("Black"), game.tag("White"), game.tag("Opening")));
    return lines;
  }

  std::vector<pdn::Line> moves() const {
    std::vector<pdn::Line> lines;
    for (const pdn::Record& game : games()) lines.push_back(game.line);
    return lines;
  }

  void start_afresh(const std::string& name) {
    settings_.files = {.pdn = folder_ / name, .state = folder_ / (name + ".resume")};
    settings_.resume = false;
  }

  void SetUp() override { start_afresh("games.pdn"); }

  ScratchFolder folder_;
  MatchSettings settings_{.engines = {scripted("A", at_random(1)), scripted("B", at_random(2))},
                          .openings = list_of({game_of("", "11-15"), game_of("", "9-13")}),
                          .games = 4,
                          .concurrency = 3};
};

TEST_F(MatchThreads, PlaysEachOpeningWithBothColoursAndThenStartsOver) {
  settings_.games = 5;
  const Tally tally = play().pairings.front().tally;
  EXPECT_THAT(schedule(), ElementsAre("A-B 11-15", "B-A 11-15", "A-B 9-13", "B-A 9-13", "A-B 11-15"));
  EXPECT_EQ(tally.games(), 5);
  EXPECT_EQ(tally.pairs(), 2);
}

TEST_F(MatchThreads, UnderAClockAPairOfRepeatedGamesIsLeftOutAlsoAcrossAResume) {
  settings_.engines.front().limits = {.move_time = Seconds(1)};
  const Tally once = play().pairings.front().tally;
  settings_.resume = true;
  for (const int games : {7, 1'000'000}) {
    settings_.games = games;
    const Pairing pairing = play().pairings.front();
    EXPECT_EQ(pairing.tally, once);
    EXPECT_EQ(pairing.repeats.pairs, games == 7 ? 2 : 50);
  }
  EXPECT_EQ(games().size(), 4);
}

TEST_F(MatchThreads, APairCountsIfEitherOfItsGamesIsNew) {
  settings_.concurrency = 1;
  settings_.openings = list_of({Game()});
  settings_.games = 8;
  // A's first move as Black, and as White, changes from pair to pair as these say.
  constexpr std::array<std::array<int, 2>, 4> kChoices{{{0, 0}, {0, 1}, {0, 1}, {1, 1}}};
  std::size_t begun = 0;
  const Script varying = [&](const MoveRequest& request) {
    if (request.game.moves().size() > 1) return at_random(1)(request);
    const std::size_t game = begun++;
    return MoveData{legal_moves(request.game.position())[kChoices.at(game / 2)[game % 2]]};
  };
  settings_.engines.front() = scripted("A", varying, {.move_time = Seconds(1)});
  EXPECT_EQ(play().pairings.front().tally.pairs(), 3);
  std::vector<std::string> rounds;
  for (const pdn::Record& game : games()) rounds.emplace_back(game.tag("Round"));
  EXPECT_THAT(rounds, ElementsAre("1", "2", "3", "4", "7", "8"));
}

TEST_F(MatchThreads, AllPlayAllUnlessItIsAGauntlet) {
  settings_.engines.push_back(scripted("C", at_random(3)));
  settings_.games = 2;
  play();
  EXPECT_THAT(schedule(), ElementsAre("A-B 11-15", "B-A 11-15", "A-C 11-15", "C-A 11-15", "B-C 11-15", "C-B 11-15"));
  start_afresh("gauntlet.pdn");
  settings_.gauntlet = true;
  play();
  EXPECT_THAT(schedule(), ElementsAre("A-B 11-15", "B-A 11-15", "A-C 11-15", "C-A 11-15"));
}

TEST_F(MatchThreads, TheStandingsAreThoseOfTheGamesWritten) {
  settings_.engines.front().limits = {.move_time = Milliseconds(3)};
  settings_.openings = load_opening_list("3move");
  settings_.games = 40;
  const Standings standings = play();
  Tally counted;
  std::int64_t plies = 0;
  const std::vector<pdn::Record> records = games();
  for (std::size_t game = 0; game < records.size(); game += 2)
    counted.add_pair(*records[game].result(), *records[game + 1].result());
  for (const pdn::Record& record : records) {
    EXPECT_EQ(record.result(), record.game().ending().value().result);
    plies += std::ssize(record.line.plies) - 3;
  }
  EXPECT_EQ(standings.pairings.front().tally, counted);
  const EngineStats &late = standings.stats[0], &untimed = standings.stats[1];
  EXPECT_EQ(late.moves + untimed.moves, plies);
  EXPECT_NEAR(late.mean_milliseconds(), 4, 1e-9);
  EXPECT_EQ(late.overruns, late.moves);
  EXPECT_EQ(untimed.overruns, 0);
}

TEST_F(MatchThreads, AnSprtStopsAtTheSameGameAtAnyConcurrency) {
  settings_.engines.back() = scripted("B", crashing);
  settings_.games = 10'000;
  settings_.sprt = Sprt{0, 50};
  Tally expected;
  while (settings_.sprt->decide(expected) == Sprt::Decision::undecided)
    expected.add_pair(Result::black_wins, Result::white_wins);
  for (const int concurrency : {1, 4}) {
    start_afresh(fmt::format("{}.pdn", concurrency));
    settings_.concurrency = concurrency;
    EXPECT_EQ(play().pairings.front().tally, expected);
    EXPECT_EQ(std::ssize(games()), expected.games());
  }
}

TEST_F(MatchThreads, ListsOnlyTheFirstForfeitsButCountsThemAll) {
  settings_.engines.back() = scripted("B", crashing);
  settings_.games = 120;
  const Standings standings = play();
  EXPECT_EQ(standings.stats[1].forfeits[static_cast<int>(Termination::crash)], 120);
  EXPECT_EQ(standings.first_forfeits.size(), 100);
  EXPECT_EQ(standings.first_forfeits[1], (Forfeit{2, "B", "A", "crash: as scripted"}));
}

// SIGCONT is all that a process sees of a suspension.
TEST_F(MatchThreads, ASuspensionCostsNoGameAndNoTime) {
  settings_.concurrency = 1;
  settings_.files = {};
  MatchLimit clock;
  set_limit(clock, "tc", "10");
  for (const MatchLimit& limits : {clock, MatchLimit{.move_time = Seconds(1)}, MatchLimit{.depth = 1}}) {
    settings_.engines.front() = scripted("A", at_random(1), limits);
    const Standings undisturbed = play();
    int moves = 0;
    const Script suspended_once = [&moves](const MoveRequest& request) {
      MoveData data = at_random(1)(request);
      if (++moves != 3) return data;
      kill(getpid(), SIGCONT);
      data.time = Seconds(30);
      return data;
    };
    settings_.engines.front() = scripted("A", suspended_once, limits);
    const Standings standings = play();
    EXPECT_EQ(standings.pairings, undisturbed.pairings);
    EXPECT_EQ(standings.stats, undisturbed.stats);
  }
}

TEST_F(MatchThreads, WithoutAClockItEndsHoweverOftenItIsSuspended) {
  settings_.concurrency = 1;
  int moves = 0;
  settings_.engines.front() = scripted("A", [&moves](const MoveRequest& request) {
    kill(getpid(), SIGCONT);
    if (++moves == 5) throw ForfeitError(Termination::hang, "as it seems");
    return at_random(1)(request);
  });
  const Standings standings = play();
  EXPECT_EQ(standings.games(), 4);
  EXPECT_EQ(standings.first_forfeits.size(), 0);
}

TEST_F(MatchThreads, AFaultOfOursEndsTheMatch) {
  settings_.engines.back() = scripted("B", [](const MoveRequest&) -> MoveData { throw Error("our own fault"); });
  EXPECT_EQ(error_of([&] { play(); }), "our own fault");
}

TEST_F(MatchThreads, GoesOnFromTheMiddleOfAPairAndOfAWrite) {
  settings_.engines.push_back(scripted("C", at_random(3)));
  const Standings whole = play();
  const std::vector<pdn::Line> all_moves = moves();

  start_afresh("parts.pdn");
  settings_.games = 3;
  play();
  const MatchState state = load_state(settings_.files.state);
  ASSERT_FALSE(state.pdn_tail.empty());
  std::filesystem::resize_file(settings_.files.pdn, state.pdn_offset + state.pdn_tail.size() / 2);
  settings_.games = 4;
  settings_.resume = true;
  const Standings resumed = play();
  EXPECT_EQ(resumed.pairings, whole.pairings);
  EXPECT_EQ(resumed.terminations, whole.terminations);
  EXPECT_TRUE(std::ranges::is_permutation(moves(), all_moves));

  const std::string written = contents_of(settings_.files.pdn);
  EXPECT_EQ(play(), resumed);
  EXPECT_EQ(contents_of(settings_.files.pdn), written);
}

TEST_F(MatchThreads, WillNotResumeAnotherMatchOrAlteredGames) {
  play();
  settings_.resume = true;
  const MatchSettings same = settings_;
  settings_.engines.back().limits = {.depth = 2};
  EXPECT_THAT(error_of([&] { play(); }),
              HasSubstr("that had: name=B scripted depth=1\n  this has: name=B scripted depth=2"));
  settings_ = same;
  settings_.openings = list_of({settings_.openings[1], settings_.openings[0]});
  EXPECT_THAT(error_of([&] { play(); }), HasSubstr("this has: 2 openings"));
  settings_ = same;
  replace_file(settings_.files.pdn, "[Event \"Other\"]\n1. 11-15 *\n");
  EXPECT_THAT(error_of([&] { play(); }), HasSubstr("games.pdn: it no longer holds the games"));
  std::filesystem::resize_file(settings_.files.state, 50);
  EXPECT_THAT(error_of([&] { play(); }), HasSubstr("games.pdn.resume: cut short"));
  std::filesystem::remove(settings_.files.state);
  EXPECT_THAT(error_of([&] { play(); }), HasSubstr("games.pdn.resume is missing"));
}

TEST_F(MatchThreads, ANewMatchAddsToOldGamesButSparesAnUnfinishedMatch) {
  replace_file(settings_.files.pdn, "[Event \"Old\"]\n1. 11-15 * % no line end");
  play();
  play();
  EXPECT_EQ(games().size(), 9);
  MatchState state = load_state(settings_.files.state);
  state.finished = false;
  replace_file(settings_.files.state, state_bytes(state));
  EXPECT_THAT(error_of([&] { play(); }), HasSubstr("holds an unfinished match of 4 games"));
}

TEST_F(MatchThreads, TwoMatchesDoNotWriteOneFileAtOnce) {
  settings_.resume = true;
  std::string refusal;
  const auto start_another = [&] {
    refusal = error_of([&] { play(); });
    return true;
  };
  (void)play_match(settings_, start_another);
  EXPECT_THAT(refusal, HasSubstr("games.pdn: another program is writing to it"));
}

// What tests/data/match-state-1.resume holds.
MatchState sample_state() {
  const EngineStats first{"Damier 0.1.0", 120, 7, 6.25, 0.125, 5'000'000'000, 1300, 110, {}};
  const EngineStats second{"Mock", 119, 0, 5.5, 0.0625, 0, 0, 0, {0, 0, 0, 0, 1}};
  return {.fingerprint = {"2 engines", "name=A cmd=damier movetime=50", "name=B cmd=mock movetime=50"},
          .standings = {.pairings = {{0, 1, {2, 1, 0, {0, 0, 0, 1, 0}}, GameScore::win}},
                        .stats = {first, second},
                        .terminations = {1, 1, 0, 0, 1},
                        .first_forfeits = {{3, "B", "A", "crash: exited with status 3"}},
                        .seconds = 12.5},
          .finished = false,
          .pdn_offset = 4321,
          .pdn_tail = "[Round \"3\"]\n\n1. 11-15 *\n\n",
          .keeps_books = true};
}

TEST(MatchStateFile, VersionOneIsStillRead) {
  EXPECT_EQ(load_state(source_path("tests/data/match-state-1.resume")), sample_state());
}

TEST(MatchStateFile, IsWrittenAndReadAsTheSampleOfItsVersion) {
  MatchState state = sample_state();
  state.place = {
      "/matches", {"2 engines", "name=A cmd=damier movetime=50", "name=B cmd=/matches/mock movetime=50"}, {"A", "B"}};
  EXPECT_EQ(load_state(source_path("tests/data/match-state-2.resume")), state);

  state.command = {"damier-arena", {{"--engine", "cmd=damier", "--engine", "cmd=mock"}, {"--resume", "--games", "9"}}};
  state.paths = {".", "games.pdn", "", "../log"};
  state.inputs = {{1, "mock", 123456789012}};
  state.keeps_books = false;
  Repeats& repeats = state.standings.pairings.front().repeats;
  repeats = {.pairs = 2, .pairs_in_a_row = 1};
  repeats.seen.insert(game_of("", "11-15 23-19"), 1, Colour::black);
  const Path sample = source_path(fmt::format("tests/data/match-state-{}.resume", kMatchStateFormat.version));
  EXPECT_EQ(state_bytes(state), contents_of(sample));
  EXPECT_EQ(load_state(sample), state);
}

}  // namespace
}  // namespace damier::arena
