#include "engine/engine.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

Game game_between(const Options& black, const Options& white) {
  std::array<Engine, 2> engines{Engine(black), Engine(white)};
  Game game;
  while (!game.ending()) {
    Engine& engine = engines[index(game.position().side)];
    engine.set_game(game);
    const Move move = engine.search({}).best.value();
    EXPECT_TRUE(legal_moves(game.position()).contains(move));
    game.play(move);
  }
  return game;
}

Options at_level(int level, int seed) { return {.hash_megabytes = 1, .level = level, .seed = seed}; }

TEST(LevelOption, ASeedRepeatsAGameAndAnotherChangesIt) {
  const auto moves_for = [](int seed) { return to_text(game_between(at_level(2, seed), at_level(2, seed)).moves()); };
  EXPECT_EQ(moves_for(1), moves_for(1));
  EXPECT_NE(moves_for(1), moves_for(2));
}

TEST(LevelOption, AMiddleLevelBeatsTheLowest) {
  int wins = 0;
  for (int seed = 1; seed <= 10; ++seed)
    wins += game_between(at_level(1, seed), at_level(5, seed)).ending()->result == Result::white_wins ? 1 : 0;
  EXPECT_GE(wins, 7);
}

TEST(LevelOption, AnswersWhenStoppedAtOnceAndKeepsToTheMovesGiven) {
  Engine engine(at_level(9, 1));
  EXPECT_TRUE(engine.search({.nodes = 1}).best);
  const Move edge = parse_move(Position::start(), "12-16");
  EXPECT_EQ(engine.search({.searchmoves = {edge}}).best, edge);
}

}  // namespace
}  // namespace damier
