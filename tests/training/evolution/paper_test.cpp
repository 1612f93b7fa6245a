#include <algorithm>
#include <cmath>
#include <set>

#include "tests/training/evolution/trainer.hpp"
#include "training/evolution/paper/paper.hpp"
#include "training/evolution/paper/paper_games.hpp"
#include "training/games/openings.hpp"

namespace damier {
namespace {

TEST(PaperSpecies, StartsAndMutatesAsThePaperSays) {
  const PaperSpecies species({});
  const PaperPlayer parent = species.founder(0, std::get<PaperNetwork>(PaperExperiment().founder(Random(1))));
  EXPECT_NEAR(std::ranges::max(parent.weights.values), 0.2, 0.001);
  EXPECT_NEAR(std::ranges::min(parent.weights.values), -0.2, 0.001);
  EXPECT_EQ(std::ranges::count(parent.weights.steps, 0.05F), 5046);
  EXPECT_EQ(parent.king_value, 2);

  PaperPlayer child = parent;
  Random random(2);
  species.mutate(child, {}, random);
  double log_steps = 0, moves = 0;
  for (int gene = 0; gene < 5046; ++gene) {
    log_steps += std::pow(std::log(child.weights.steps[gene] / 0.05), 2) / 5046;
    moves += std::pow((child.weights.values[gene] - parent.weights.values[gene]) / child.weights.steps[gene], 2) / 5046;
  }
  EXPECT_NEAR(std::sqrt(log_steps), 0.0839, 0.003);  // The paper's tau.
  EXPECT_NEAR(moves, 1, 0.06);
}

TEST(PaperSpecies, KeepsTheKingsValueOnItsStepsAndASmallerNetworkSmall) {
  const PaperSpecies species(
      {.smallest_sub_board = 8, .second_nodes = 2, .third_nodes = 1, .king_min = 1.8, .king_max = 2.1});
  PaperPlayer genes = species.founder(0, std::get<PaperNetwork>(PaperExperiment().founder(Random(1))));
  Random random(2);
  std::set<double> kings;
  for (int generation = 0; generation < 100; ++generation) {
    species.mutate(genes, {}, random);
    kings.insert(genes.king_value);
  }
  EXPECT_THAT(kings, ElementsAre(1.8, 1.9, 2, 2.1));
  EXPECT_EQ(5046 - std::ranges::count(genes.weights.values, 0), 33 + 2 * 2 + 3 + 2);
}

TEST(Tournament, GivesEachPlayerBlackAgainstFiveOthersAndScoresBothSides) {
  std::vector<std::set<std::size_t>> met(30);
  const std::vector<Pairing> pairings = draw_pairings(30, 5, Random(1));
  for (const Pairing pairing : pairings)
    if (pairing.white != pairing.black) met[pairing.black].insert(pairing.white);
  EXPECT_EQ(pairings.size(), 150U);
  for (const auto& opponents : met) EXPECT_EQ(opponents.size(), 5U);

  const Tournament tournament{3,
                              {{0, 1}, {1, 2}, {2, 0}},
                              {{Game(), Result::black_wins}, {Game(), Result::draw}, {Game(), Result::white_wins}}};
  EXPECT_THAT(tournament.points({}), ElementsAre(2, -2, -2));
}

TEST(Tournament, CanJudgeAnUnfinishedGameByItsMaterial) {
  const Tournament tournament{2, {{0, 1}}, {{game_of("W:W32:BK1,2"), Result::draw}}};  // Black leads by 1.5 men.
  const double share = std::tanh(0.9);
  EXPECT_THAT(tournament.points({.material_weight = 0.6}),
              ElementsAre(testing::DoubleNear(share, 1e-6), testing::DoubleNear(-2 * share, 1e-6)));
  EXPECT_THAT(tournament.points({}), ElementsAre(0, 0));
}

TEST(PaperGames, DrawTheirDepthAndOpeningOnlyWhenAskedTo) {
  std::set<int> depths;
  for (int game = 0; game < 30; ++game) {
    const GameSetup usual = draw_setup({}, Random(game));
    EXPECT_TRUE(usual.horizon.depth == 4 && usual.opening.position() == Position::start());
    const GameSetup drawn = draw_setup({.openings = Openings::random, .min_depth = 2}, Random(game));
    EXPECT_TRUE(drawn.opening.position() != Position::start());
    depths.insert(drawn.horizon.depth);
  }
  EXPECT_THAT(depths, ElementsAre(2, 3, 4));
}

TEST(PaperGames, AreDrawnAfterAHundredMovesEachAndByNoOtherRule) {
  const MoveChooser first_move = [](const Game& game) { return legal_moves(game.position())[0]; };
  const MoveChooser shuttle = [&](const Game& game) {
    const auto moves = game.moves();
    return moves.size() < 2 ? first_move(game)
                            : Move::step(moves[moves.size() - 2].to(), moves[moves.size() - 2].from());
  };
  const PlayedGame played = play_game(game_of("B:WK32:BK1"), shuttle, shuttle, PaperSettings{}.rules());
  EXPECT_EQ(played.result, Result::draw);
  EXPECT_EQ(played.game.moves().size(), 200U);
  EXPECT_EQ(played.termination, Termination::move_limit);
  for (const auto& [limit, plies] : {std::pair{3, 3U}, {30, 4U}}) {
    const GameRules rules = PaperSettings{.max_king_steps = limit}.rules();
    EXPECT_EQ(play_game(game_of("B:WK32:BK1"), shuttle, shuttle, rules).game.moves().size(), plies);
  }
}

TEST(PieceCounter, BeatsAPlayerThatWantsNothingButToLoseItsKings) {
  const PackedNetwork perverse(PaperNetwork{.king_value = -20});
  const Tally tally =
      measure_against_piece_counter(perverse, 10, {.depth = 2}, {.max_plies = 200}, Random(1), WorkerPool(1));
  EXPECT_EQ(tally.games(), 20);
  EXPECT_LT(tally.score(), 0.3);
}

TEST(RandomOpenings, AreQuietVariedAndMostlyEven) {
  std::set<std::uint64_t> seen;
  int even = 0;
  for (int number = 0; number < 300; ++number) {
    const Position position = random_opening(Random(number)).position();
    ASSERT_TRUE(can_move(position) && !must_capture(position));
    seen.insert(position.hash());
    even += position.own.count() == position.other.count() ? 1 : 0;
  }
  EXPECT_GT(seen.size(), 280U);
  EXPECT_GT(even, 270);
}

using PaperRun = Trainer;

TEST_F(PaperRun, LogsTheRootMeanSquaresOfItsChampion) {
  evolve(kTinyPaper + " --generations 1 --mutation-rate 0 --initial-weight 0.3 --out a");
  // Weights drawn evenly from [-0.3, 0.3] have 0.3 / sqrt(3).
  EXPECT_THAT(text("a/log.jsonl"), testing::ContainsRegex("\"step_rms\":0.0500[0-9]*,\"weight_rms\":0.17"));
}

}  // namespace
}  // namespace damier
