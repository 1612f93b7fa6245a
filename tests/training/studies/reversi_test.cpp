#include <map>

#include "engine/search/plain/plain_search.hpp"
#include "tests/training/studies/study_runner.hpp"
#include "training/studies/reversi/game_tree.hpp"
#include "training/studies/reversi/reversi.hpp"
#include "training/studies/reversi/weighted_squares.hpp"

namespace damier::studies::reversi {
namespace {

// The plain twin of count_games: one game at a time.
void walk(const Board& board, const Position& position, double chance, const std::string& placers, GameCounts& counts) {
  const Moves moves = legal_moves(board, position);
  for (const Square move : moves) {
    const std::string placer = move == kPass ? "" : position.side == Side::first ? "O" : "X";
    walk(board, position.after(move), chance / static_cast<double>(moves.size()), placers + placer, counts);
  }
  if (!moves.empty()) return;
  const int lead = position.lead_of(Side::first);
  ++(lead > 0 ? counts.first_wins : lead < 0 ? counts.second_wins : counts.draws);
  counts.first_chance += lead > 0 ? chance : 0;
  counts.first_ends_alone += placers.ends_with("OOO") ? 1 : 0;
}

// The counts of the Othello perft (OEIS A124004).
TEST(Reversi, TheFullBoardHasThePublishedNumberOfLines) {
  EXPECT_EQ(plain::negamax(Reversi{kEightByEight}, kStart, 6).nodes, 1 + 4 + 12 + 56 + 244 + 1396 + 8200);
}

TEST(Reversi, TheCountsOfFourByFourAreThePapers) {
  const GameCounts counts = count_games(kFourByFour, after_first_move(kFourByFour));
  EXPECT_EQ(counts.games(), 15015);
  EXPECT_EQ(counts.first_wins, 6158);
  EXPECT_EQ(counts.second_wins, 7529);
  EXPECT_EQ(counts.draws, 1328);
  EXPECT_EQ(counts.blocked, 1620);
  EXPECT_EQ(counts.shortest, 6);
  EXPECT_EQ(counts.lowest_drawn_score, 7);
  EXPECT_EQ(count_games(kFourByFour, kStart).games(), 60060);
}

TEST(Reversi, TheCountsWithoutCornersAreThePapers) {
  const GameCounts counts = count_games(kCornerless, after_first_move(kCornerless));
  EXPECT_EQ(counts.first_wins, 19);
  EXPECT_EQ(counts.second_wins, 2);
  EXPECT_EQ(counts.draws, 1);
}

TEST(Reversi, MergingLinesOnTheCrossCountsWhatAPlainWalkDoes) {
  Random random(1);
  for (int trial = 0; trial < 10; ++trial) {
    Position position = kStart;
    for (int ply = 0; ply < 13 && !legal_moves(kCross, position).empty(); ++ply)
      position = position.after(random.pick(legal_moves(kCross, position)));
    GameCounts plain;
    walk(kCross, position, 1, "", plain);
    const GameCounts merged = count_games(kCross, position);
    EXPECT_EQ(merged.first_wins, plain.first_wins);
    EXPECT_EQ(merged.second_wins, plain.second_wins);
    EXPECT_EQ(merged.draws, plain.draws);
    EXPECT_EQ(merged.first_ends_alone, plain.first_ends_alone);
    EXPECT_NEAR(merged.first_chance, plain.first_chance, 1e-5);
  }
}

// Othello on 4x4 is known to end 3 to 11.
TEST(Reversi, TheSecondPlayerWinsFourByFour) {
  const PerfectPlay play = perfect_play(kFourByFour, kStart);
  EXPECT_EQ(play.end.count(Side::first), 3);
  EXPECT_EQ(play.end.count(Side::second), 11);
  Position position = kStart;
  for (const Square move : play.line) {
    EXPECT_EQ(std::ranges::count(legal_moves(kFourByFour, position), move), 1);
    position = position.after(move);
  }
  EXPECT_EQ(position, play.end);
}

// X turns one disc either way: the corner a1 gains 3 + 2 * 1, and a3 gains 2 + 2 * 1.
TEST(Reversi, TheStrategyPlaysTheHeaviestMove) {
  const Position position = read_position(kFourByFour, ".O../.OO./.OX./.... X");
  WeightedStrategy strategy = WeightedStrategy::of_the_paper(kFourByFour);
  EXPECT_THAT(strategy.weights, ElementsAre(3, 2, 1));
  EXPECT_EQ(name_of(kFourByFour, strategy.choices(position).front()), "a1");
  strategy.weights = {1, 2, 1};
  strategy.ties = Ties::any;
  EXPECT_EQ(strategy.choices(position).size(), 2);
}

TEST(Reversi, AStrategyScoresHalfAgainstItself) {
  const WeightedStrategy strategy = WeightedStrategy::of_the_paper(kEightByEight);
  EXPECT_EQ(strategy.classes.size(), 10);
  EXPECT_EQ(play_pair(strategy, strategy, Random(1)), 0.5);
}

TEST(Reversi, PredecessorsAreWhatEveryBoardPlayedForwardsGives) {
  const Squares rim = kCornerless.squares & ~kStart.discs();
  std::map<Position, std::set<Position>> expected;
  for (Squares filled = rim; filled != 0; filled = (filled - 1) & rim) {
    if (std::popcount(filled) != 6) continue;
    const Squares discs = filled | kStart.discs();
    for (Squares mover = discs; mover != 0; mover = (mover - 1) & discs) {
      const Position before{mover, discs ^ mover, Side::first};
      for (const Square move : legal_moves(kCornerless, before))
        if (move != kPass) expected[before.after(move)].insert(before);
    }
  }
  ASSERT_GT(expected.size(), 1000);
  for (const auto& [position, earlier] : expected) {
    const std::vector<Position> found = predecessors(position, Side::first).legal;
    ASSERT_EQ(std::set(found.begin(), found.end()), earlier);
  }
}

// a1 has runs of three and three, so 3 * 3 - 1; d1 and a4 have 3 - 1 each; b1, c1, a2 and a3 each have 2 - 1.
TEST(Reversi, ThePapersFormulaMultipliesTheRuns) {
  EXPECT_EQ(predecessors(read_position(kFourByFour, "OOOO/OXX./OXX./O... X"), Side::first).by_formula, 16);
}

TEST(ReversiStudy, EvolvesWeightsThatBeatThePapers) {
  const nlohmann::json small = figures_of("reversi --generations 10");
  EXPECT_EQ(small["tree"]["games"], 15015);
  EXPECT_EQ(small["perfect_play"]["winner"], "second player");
  EXPECT_GT(small["evolution"]["against_every_reply"][0]["wins_against_random_play"],
            small["weighted_squares"]["against_every_reply"][0]["wins_against_random_play"]);
  const nlohmann::json large = figures_of("reversi --board 6x6 --generations 6 --pairs 10 --ties first");
  EXPECT_GT(large["evolution"]["percent_of_the_points"]["mean"], 55);
}

TEST(ReversiStudy, ABadBoardOrPositionIsRefusedWithItsPlace) {
  expect_bad_usage("reversi --board 5x5", "one of 4x4, cornerless, cross");
  expect_bad_usage("reversi --position '..../.XO./.OX./....'", "O or X to move");
  expect_bad_usage("reversi --position '..../.XO./.OX. O'", "4 rows, not 3");
  expect_bad_usage("reversi --position '..../.XO/.OX./.... O'", "row 2 has 3 squares");
  expect_bad_usage("reversi --position '..../.XO./.OX./..?. O'", "c4 must be O, X or '.'");
  expect_bad_usage("reversi --position '..../..O./.OX./.... O'", "b2 is in the centre");
  expect_bad_usage("reversi --board cornerless --position 'O.../.XO./.OX./.... O'", "a1 is not on this board");
  expect_bad_usage("reversi --weights 1,2", "needs 3 weights, for a1, b1, b2");
}

}  // namespace
}  // namespace damier::studies::reversi
