#include "engine/rules/game.hpp"

#include <algorithm>

#include "engine/search/paper/step_order.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

// King steps that never come to a position twice.
Game wandering_kings(const std::string& fen, int plies) {
  for (std::uint64_t seed = 0;; ++seed) {
    Random random(seed);
    Game game = game_of(fen);
    for (int tries = 0; tries < 1000 && std::ssize(game.moves()) < plies; ++tries) {
      const Move move = random.pick(legal_moves(game.position()));
      const Position next = game.position().after(move);
      if (game.position().is_king_step(move) && !must_capture(next) && std::ranges::count(game.positions(), next) == 0)
        game.play(move);
    }
    if (std::ssize(game.moves()) == plies) return game;
  }
}

TEST(Game, IsLostByASideWithoutAMove) {
  EXPECT_EQ(game_of("B:W32:B28").ending(), (Ending{Result::white_wins, Ending::Cause::no_move}));
  EXPECT_EQ(game_of("B:W14:B9", "9x18").ending(), (Ending{Result::black_wins, Ending::Cause::no_move}));
  EXPECT_EQ(Game().ending(), std::nullopt);
}

TEST(Game, IsDrawnByTheThirdOccurrenceAndNotTheSecond) {
  const std::string round = "1-5 32-28 5-1 28-32 ";
  EXPECT_EQ(game_of("B:WK32:BK1", round).ending(), std::nullopt);
  EXPECT_EQ(game_of("B:WK32:BK1", round + "1-5 32-28 5-1").ending(), std::nullopt);
  EXPECT_EQ(game_of("B:WK32:BK1", round + round).ending(), (Ending{Result::draw, Ending::Cause::repetition}));
}

TEST(Game, IsDrawnByTheEightiethKingStep) {
  Game game = wandering_kings("B:WK31,K32:BK1,K2", 80);
  EXPECT_EQ(game.ending(), (Ending{Result::draw, Ending::Cause::no_progress}));
  game.undo();
  EXPECT_EQ(game.king_steps(), 79);
  EXPECT_EQ(game.ending(), std::nullopt);
}

TEST(Game, CountsKingStepsAnewAfterAMansMoveOrACapture) {
  EXPECT_EQ(game_of("B:WK32:BK1,4", "1-5 32-28 4-8").king_steps(), 0);
  EXPECT_EQ(game_of("B:WK32:BK1,4", "1-5 32-28 4-8 28-32").king_steps(), 1);
  EXPECT_EQ(game_of("B:WK14,K32:BK1", "1-6 14-10 6x15").king_steps(), 0);
}

TEST(Lanes, LeadToThePositionsThatTheListedStepsDo) {
  for (const Position& position : strewn_positions(3000, Random(5))) {
    MoveList steps;
    add_steps(steps, position);
    std::vector<Position> listed, by_lane;
    for (const Move step : steps) listed.push_back(position.after(step));
    for (Lanes lanes = open_lanes(position); lanes != 0; lanes &= lanes - 1)
      by_lane.push_back(after_step(position, lanes));
    ASSERT_TRUE(std::ranges::is_permutation(listed, by_lane)) << testing::PrintToString(position);
  }
}

}  // namespace
}  // namespace damier
