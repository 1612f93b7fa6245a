#include "training/arena/referee.hpp"

#include "engine/notation/move_text.hpp"
#include "tests/training/arena/scripted.hpp"
#include "training/arena/time_control.hpp"

namespace damier::arena {
namespace {

Limits limit(std::string_view kind, std::string_view value) {
  Limits limits;
  set_limit(limits, kind, value);
  return limits;
}

RefereedGame refereed(const Game& opening, const Entrant& black, const Entrant& white, const Rulebook& rulebook = {}) {
  Seat black_seat(black, {}), white_seat(white, {});
  return referee_game(opening, black_seat, white_seat, rulebook);
}

// Two kings that step to and fro in their double corners, each with the score given.
RefereedGame shuffling(std::optional<Score> black, std::optional<Score> white, const Rulebook& rulebook) {
  const Script script = [=](const Turn& turn) {
    constexpr std::array kMoves{"1-5", "32-28", "5-1", "28-32"};
    const std::size_t ply = turn.game.moves().size();
    return Answer{.move = parse_move(turn.game.position(), kMoves[ply % 4]), .score = ply % 2 == 0 ? black : white};
  };
  return refereed(game_of("B:WK32:BK1"), scripted("A", script), scripted("B", script), rulebook);
}

// Black's clock, in milliseconds, each time it was asked. Each of its moves takes 4 ms.
std::vector<double> clocks_shown(const std::string& control, RefereedGame& game, const Rulebook& rulebook = {}) {
  std::vector<double> shown;
  const Script noting = [&shown](const Turn& turn) {
    shown.push_back(turn.limits.clock->remaining.count());
    return at_random(1)(turn);
  };
  game = refereed(Game(), scripted("A", noting, limit("tc", control)), scripted("B", at_random(2)), rulebook);
  return shown;
}

TEST(Referee, CallsTheThirdOccurrenceADraw) {
  const RefereedGame game = shuffling(0, 0, {});
  EXPECT_EQ(game.result, Result::draw);
  EXPECT_EQ(game.termination(), "repetition");
  EXPECT_EQ(game.answers.size(), 8);
}

TEST(Referee, AsksForAForcedMoveAndEndsWhenNoneIsLeft) {
  const RefereedGame game = refereed(game_of("B:W18:B14"), scripted("A", at_random(1)), scripted("B", crashing));
  EXPECT_EQ(game.result, Result::black_wins);
  EXPECT_EQ(game.finish, Finish::no_move);
  EXPECT_EQ(game.answers.size(), 1);
}

TEST(Referee, AddsTheIncrementAfterTheMoveAndFlagsAnEmptyClock) {
  RefereedGame game;
  EXPECT_THAT(clocks_shown("0.011+0.001", game), ElementsAre(11, 8, 5, 2));
  EXPECT_EQ(game.result, Result::white_wins);
  EXPECT_EQ(game.termination(), "time: did not move in the 0.002 s on its clock");
  EXPECT_EQ(game.game.moves().size(), 6);
}

TEST(Referee, AllowsTheTimeMargin) {
  RefereedGame game;
  EXPECT_THAT(clocks_shown("0.007", game, {.time_margin = Milliseconds(2)}), ElementsAre(7, 3, 0));
}

TEST(Referee, RefillsAClockAfterItsMoves) {
  RefereedGame game;
  const Rulebook short_game{.adjudicators = {draw_by_length(10)}};
  EXPECT_THAT(clocks_shown("2/0.01", game, short_game), ElementsAre(10, 6, 12, 8, 14));
  EXPECT_EQ(game.termination(), "adjudication: 10 plies were played");
}

TEST(Referee, SilenceIsALossOnTimeOnlyUnderAClock) {
  const Script silent = [](const Turn&) -> Answer { throw ForfeitError(Finish::hang, "silent"); };
  const Entrant other = scripted("B", at_random(1));
  EXPECT_EQ(refereed(Game(), scripted("A", silent, limit("tc", "1")), other).finish, Finish::time);
  EXPECT_EQ(refereed(Game(), scripted("A", silent, limit("movetime", "1")), other).finish, Finish::hang);
}

TEST(Referee, AnEngineThatDoesNotStartAgainForfeits) {
  const Entrant gone{"B", "", {.depth = 1}, [](const Oversight&) -> std::unique_ptr<Player> { throw Error("gone"); }};
  const RefereedGame game = refereed(Game(), scripted("A", at_random(1)), gone);
  EXPECT_EQ(game.result, Result::black_wins);
  EXPECT_EQ(game.termination(), "crash: did not start: gone");
}

TEST(Adjudication, AWinNeedsBothEnginesToAgree) {
  for (const int plies : {2, 3}) {
    const Rulebook rulebook{.adjudicators = {win_by_scores(plies, 300)}};
    EXPECT_EQ(shuffling(300, -300, rulebook).result, Result::black_wins);
    EXPECT_EQ(shuffling(-300, 400, rulebook).result, Result::white_wins);
    EXPECT_EQ(shuffling(300, -300, rulebook).answers.size(), plies);
    EXPECT_EQ(shuffling(300, -299, rulebook).finish, Finish::repetition);
    EXPECT_EQ(shuffling(300, 300, rulebook).finish, Finish::repetition);
    EXPECT_EQ(shuffling(300, std::nullopt, rulebook).finish, Finish::repetition);
  }
}

TEST(Adjudication, ADrawNeedsLevelScoresLateEnough) {
  const Rulebook rulebook{.adjudicators = {draw_by_scores(5, 2, 10)}};
  EXPECT_EQ(shuffling(10, -10, rulebook).answers.size(), 5);
  EXPECT_EQ(shuffling(0, -11, rulebook).finish, Finish::repetition);
}

TEST(TimeControl, IsWrittenAsItWasTyped) {
  EXPECT_EQ(limit_text(limit("tc", "0.5+0.005")), "tc=0.5+0.005");
  EXPECT_EQ(limit_text(limit("tc", "40/60")), "tc=40/60+0");
  EXPECT_EQ(limit_text(limit("movetime", "1500000")), "movetime=1500000");
  for (const char* bad : {"", "+1", "1+", "1+-1", "0", "0/1", "1,5", "nan"})
    EXPECT_THAT(error_of([bad] { limit("tc", bad); }), HasSubstr("of tc")) << bad;
}

}  // namespace
}  // namespace damier::arena
