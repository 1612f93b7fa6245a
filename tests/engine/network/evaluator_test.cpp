#include "engine/network/evaluator.hpp"

#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

TEST(Evaluator, TakesAConstantOutOfAPaperNetwork) {
  PaperNetwork network;
  network.weights[PaperNetwork::kOutputStart] = 0.75;
  const PackedNetwork packed(network);
  EXPECT_EQ(Evaluator(packed).score(Position::start()), 0);
  EXPECT_EQ(Evaluator(packed).score(game_of("B:W32:B1,2").position()), 100);
}

// Its one live node sees the whole board, and is set off only by a side that has all of its third row.
TEST(Evaluator, DoesNotTakeItsOpinionOfTheStartForAConstant) {
  PaperNetwork network;
  const int whole_board = PaperNetwork::kSecondStart - 1 - kSquareCount;
  network.weights[whole_board] = -70;
  for (int square = 9; square <= 12; ++square) network.weights[whole_board + square] = 20;
  network.weights[PaperNetwork::kSecondStart + PaperNetwork::kFirstNodes] = 20;
  network.weights[PaperNetwork::kThirdStart + 1] = 20;
  network.weights[PaperNetwork::kOutputStart + 1] = 0.5;
  const PackedNetwork packed(network);
  EXPECT_GT(Evaluator(packed).score(Position::start()), 80);
  EXPECT_GT(Evaluator(packed).score(game_of("B:W32:B1").position()), -20);
}

}  // namespace
}  // namespace damier
