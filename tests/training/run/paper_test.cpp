#include <algorithm>
#include <cmath>
#include <set>

#include "tests/training/run/trainer.hpp"
#include "training/openings/random_openings.hpp"
#include "training/paper/paper_breeding.hpp"
#include "training/paper/paper_games.hpp"

namespace damier {
namespace {

TEST(PaperBreeding, StartsAndMutatesAsThePaperSays) {
  const PaperBreeding breeding({});
  const PaperGenes parent = breeding.founder(Random(1));
  EXPECT_NEAR(std::ranges::max(parent.weights.values), 0.2, 0.001);
  EXPECT_NEAR(std::ranges::min(parent.weights.values), -0.2, 0.001);
  EXPECT_EQ(std::ranges::count(parent.weights.steps, 0.05F), 5046);
  EXPECT_EQ(parent.king_value, 2);

  PaperGenes child = parent;
  Random random(2);
  breeding.mutate(child, {}, random);
  double log_steps = 0, moves = 0;
  for (int gene = 0; gene < 5046; ++gene) {
    log_steps += std::pow(std::log(child.weights.steps[gene] / 0.05), 2) / 5046;
    moves += std::pow((child.weights.values[gene] - parent.weights.values[gene]) / child.weights.steps[gene], 2) / 5046;
  }
  EXPECT_NEAR(std::sqrt(log_steps), 0.0839, 0.003);  // The paper's tau.
  EXPECT_NEAR(moves, 1, 0.06);
}

TEST(PaperBreeding, KeepsTheKingsValueOnItsStepsAndASmallerNetworkSmall) {
  const PaperBreeding breeding(
      {.smallest_sub_board = 8, .second_nodes = 2, .third_nodes = 1, .king_min = 1.8, .king_max = 2.1});
  PaperGenes genes = breeding.founder(Random(1));
  Random random(2);
  std::set<double> kings;
  for (int generation = 0; generation < 100; ++generation) {
    breeding.mutate(genes, {}, random);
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

TEST(PaperGames, AreDrawnAfterAHundredMovesEachAndByNoOtherRule) {
  const Chooser first_move = [](const Game& game) { return legal_moves(game.position())[0]; };
  const Chooser shuttle = [&](const Game& game) {
    const auto moves = game.moves();
    return moves.size() < 2 ? first_move(game)
                            : Move::step(moves[moves.size() - 2].to(), moves[moves.size() - 2].from());
  };
  const PlayedGame played = play_game(game_of("B:WK32:BK1"), shuttle, shuttle, PaperSettings{}.rules());
  EXPECT_EQ(played.result, Result::draw);
  EXPECT_EQ(played.game.moves().size(), 200U);
}

TEST(PieceCounter, BeatsAPlayerThatWantsNothingButToLoseItsKings) {
  const PackedNetwork perverse(PaperNetwork{.king_value = -20});
  const Tally tally =
      measure_against_piece_counter(perverse, 10, {.depth = 2}, {.most_plies = 200}, Random(1), Crew(1));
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

using NetworkCommands = Trainer;

TEST_F(NetworkCommands, ExportAndImportKeepEveryNumber) {
  ASSERT_EQ(run("damier-train new --out a.net --seed 5 && damier-train export a.net >a.txt && tr '\\n' ' ' <a.txt "
                ">flat.txt && "
                "damier-train import flat.txt --out b.net && damier-train export b.net >b.txt")
                .status,
            0);
  EXPECT_EQ(text("b.txt"), text("a.txt"));
  EXPECT_EQ(std::ranges::count(text("a.txt"), '\n'), 5047);
  EXPECT_THAT(text("a.txt"), StartsWith("2\n"));
  EXPECT_THAT(train("inspect a.net").out, testing::ContainsRegex("91-40-10-1\nweights: +5046\n.*--seed 5"));
}

TEST_F(NetworkCommands, SayWhatIsWrongWithAText) {
  run("seq 5046 >short.txt; seq 5047 | sed 7s/.*/nan/ >nan.txt; damier-train new --preset strong --out strong.net");
  EXPECT_THAT(train("import short.txt --out a.net").err, HasSubstr("short.txt: it has 5046 numbers"));
  EXPECT_THAT(train("import nan.txt --out a.net").err, HasSubstr("nan.txt: line 7: 'nan'"));
  EXPECT_THAT(train("export strong.net").err, HasSubstr("only a paper network"));
  EXPECT_FALSE(std::filesystem::exists(folder / "a.net"));
}

TEST_F(NetworkCommands, DoNotReplaceAnEvolvedNetworkUnasked) {
  evolve(kTinyPaper + " --generations 1 --out a");
  EXPECT_THAT(train("new --out a/best.net").err, HasSubstr("--force"));
  EXPECT_THAT(train("new --out a/checkpoint").err, HasSubstr("--force"));
  EXPECT_EQ(text("a/best.net"), text("a/champions/000001.net"));
  EXPECT_EQ(train("new --out a/best.net --force").status, 0);
}

}  // namespace
}  // namespace damier
