#include <algorithm>
#include <cmath>

#include "engine/network/evaluator.hpp"
#include "engine/network/reference/reference_output.hpp"
#include "engine/notation/fen.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

std::vector<Position> varied_positions(int count) {
  std::vector<Position> positions = played_positions(count, Random(1));
  for (const Position& position : strewn_positions(count, Random(2))) positions.push_back(position);
  return positions;
}

class EachKernel : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (error_of([] { (void)kernel(); }) != "no error") GTEST_SKIP() << "this processor cannot run it";
  }
  static const Kernel& kernel() { return kernel_named(GetParam()); }

  static void expect_near_eigen(const Network& network, double tolerance) {
    const PackedNetwork packed(network, kernel());
    Accumulators last = packed.empty_accumulators();
    for (const Position& position : varied_positions(300))
      ASSERT_NEAR(std::tanh(packed.lead(position, last)), std::tanh(reference_lead(network, position)), tolerance);
  }
};

TEST_P(EachKernel, MatchesEigenOnAPaperNetwork) {
  expect_near_eigen(random_paper_network(0.5, 1.7, Random(3)), 0.0001);
  expect_near_eigen(evolved_paper_network(), 0.005);
}

TEST_P(EachKernel, GivesTheReferencesIntegerForAStrongNetwork) {
  for (const char* sub_boards : {"4:2,6:2,8:60", "8:1", "3:2,5:3,8:30", "8:150", "8:256", "4:8,8:330", "8:1024"})
    for (const bool extreme : {false, true}) {
      StrongShape shape{.phases = extreme ? 8 : 3};
      shape.read_sub_boards(sub_boards);
      StrongNetwork strong = strewn_strong_network(shape, Random(4), extreme);
      if (shape.nodes() < 150) strong.tuples = strewn_tuples(extreme ? "5x5,5x5" : "4x8/2", 9, Random(5));
      const Network network = strong;
      const PackedStrong packed(strong, kernel());
      std::array last{packed.empty_board(), packed.empty_board()};
      for (const Position& position : varied_positions(100)) {
        const double lead = reference_lead(network, position);
        ASSERT_EQ(packed.lead(position, last[index(position.side)]), lead * StrongNetwork::kLeadUnit) << sub_boards;
      }
    }
}

TEST_P(EachKernel, GivesAValueThatDoesNotDependOnTheBoardsBefore) {
  const PackedNetwork packed(evolved_paper_network(), kernel());
  Accumulators last = packed.empty_accumulators();
  for (const Position& position : varied_positions(500)) {
    Accumulators fresh = packed.empty_accumulators();
    ASSERT_EQ(packed.lead(position, last), packed.lead(position, fresh));
    ASSERT_LE(std::abs(packed.positional(position, last)), packed.max_positional());
  }
}

TEST_P(EachKernel, StaysFiniteWithTheLargestWeights) {
  const PackedNetwork packed(random_paper_network(PaperNetwork::kMaxWeight, PaperNetwork::kMaxWeight, Random(5)),
                             kernel());
  Accumulators last = packed.empty_accumulators();
  for (const Position& position : varied_positions(100)) ASSERT_TRUE(std::isfinite(packed.lead(position, last)));
}

INSTANTIATE_TEST_SUITE_P(Kernels, EachKernel, testing::Values("baseline", "avx2", "avx512"),
                         [](const auto& named) { return std::string(named.param); });

TEST(PaperNetwork, HasThePapersSizeAndAddsTheSumOfItsInputs) {
  EXPECT_EQ(PaperNetwork::kWeightCount, 5046);
  EXPECT_DOUBLE_EQ(reference_lead(PaperNetwork{.king_value = 1.5}, parse_fen("W:WK5,21:B1")), 1.5);
}

TEST(Insight, FindsTheOneSubBoardThatANetworkUses) {
  PaperNetwork network;
  network.weights[1] = 1;  // A square of the first sub-board, and its way through the first node of each layer.
  for (const int start : {PaperNetwork::kSecondStart, PaperNetwork::kThirdStart, PaperNetwork::kOutputStart})
    network.weights[start + 1] = 1;
  const auto importance = sub_board_importance(network, varied_positions(30));
  EXPECT_GT(importance[0], 0.05);
  EXPECT_EQ(std::ranges::count(importance, 0), 90);
}

}  // namespace
}  // namespace damier
