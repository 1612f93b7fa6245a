#include "engine/search/plain/plain_search.hpp"

#include <numeric>

#include "tests/support/fixtures.hpp"

namespace damier::plain {
namespace {

// Nim, the example that docs/studies.md points to: take one to three matches, and whoever takes the last one wins.
struct Matches {
  using State = int;
  using Move = int;
  using Value = int;

  std::vector<Move> moves(State left) const {
    std::vector<Move> takes;
    for (int take = 1; take <= std::min(left, 3); ++take) takes.push_back(take);
    return takes;
  }
  State after(State left, Move take) const { return left - take; }
  Value outcome(State) const { return -1; }
  Value estimate(State) const { return 0; }
};

// A position is a hash of its line. Values come from a few, so that ties are common.
struct RandomTree {
  using State = std::uint64_t;
  using Move = int;
  using Value = float;

  std::vector<Move> moves(State state) const {
    std::vector<Move> all(state % 5);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  State after(State state, Move move) const { return scramble(state + move + 1); }
  Value outcome(State state) const { return estimate(state); }
  Value estimate(State state) const { return static_cast<float>(state / 5 % 7) - 3; }
};

// Three moves everywhere, all of one value, so the first is always a best one.
struct LevelTree {
  using State = int;
  using Move = int;
  using Value = int;

  std::vector<Move> moves(State) const { return {0, 1, 2}; }
  State after(State state, Move) const { return state; }
  Value outcome(State) const { return 0; }
  Value estimate(State) const { return 0; }
};

// One endless line, which is lengthened by two plies at each of its first three positions.
struct Corridor {
  using State = int;  // The extensions so far.
  using Move = int;
  using Value = int;

  std::vector<Move> moves(State) const { return {0}; }
  State after(State extended, Move) const { return extended; }
  Value outcome(State) const { return 0; }
  Value estimate(State) const { return 0; }
  int extension(State& extended, const std::vector<Move>&) const { return extended++ < 3 ? 2 : 0; }
};

TEST(PlainSearch, LeavesAMultipleOfFourMatches) {
  for (int left = 1; left <= 13; ++left) {
    for (const auto& result : {minimax(Matches{}, left, kToTheEnd), negamax(Matches{}, left, kToTheEnd),
                               alpha_beta(Matches{}, left, kToTheEnd)}) {
      EXPECT_EQ(result.value, left % 4 == 0 ? -1 : 1) << left;
      EXPECT_EQ(result.best, left % 4 == 0 ? 1 : left % 4) << left;
    }
  }
}

TEST(PlainSearch, HasNoMoveAtTheEndOrAtTheHorizon) {
  EXPECT_EQ(alpha_beta(Matches{}, 0, 0).value, -1);
  EXPECT_FALSE(alpha_beta(Matches{}, 0, 4).best);
  EXPECT_EQ(alpha_beta(Matches{}, 5, 0).value, 0);
  EXPECT_FALSE(alpha_beta(Matches{}, 5, 0).best);
}

TEST(PlainSearch, AllThreeAgreeOnValueAndMove) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const auto expected = minimax(RandomTree{}, scramble(seed), 5);
    for (const auto& result : {negamax(RandomTree{}, scramble(seed), 5), alpha_beta(RandomTree{}, scramble(seed), 5)}) {
      EXPECT_EQ(result.value, expected.value);
      EXPECT_EQ(result.best, expected.best);
    }
  }
}

TEST(PlainSearch, AValueOutsideTheWindowIsABoundAndNotClamped) {
  int beyond_the_window = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const float exact = negamax(RandomTree{}, scramble(seed), 4).value;
    const auto result = alpha_beta(RandomTree{}, scramble(seed), 4, -1, 1);
    EXPECT_TRUE(result.value <= -1  ? exact <= result.value
                : result.value >= 1 ? exact >= result.value
                                    : exact == result.value);
    beyond_the_window += result.best && std::abs(result.value) > 1;
  }
  EXPECT_GT(beyond_the_window, 0);
}

// Knuth and Moore (1975): in the best order, ply d has b^ceil(d/2) + b^floor(d/2) - 1 positions.
TEST(PlainSearch, AlphaBetaVisitsTheMinimalTree) {
  EXPECT_EQ(negamax(LevelTree{}, 0, 4).nodes, 1U + 3 + 9 + 27 + 81);
  EXPECT_EQ(alpha_beta(LevelTree{}, 0, 4).nodes, 1U + 3 + 5 + 11 + 17);
}

TEST(PlainSearch, AnExtensionIsCountedAlongTheLineAndAppliesAtTheHorizon) {
  EXPECT_EQ(minimax(Corridor{}, 0, 0).nodes, 7U);
  EXPECT_EQ(negamax(Corridor{}, 0, 1).nodes, 8U);
  EXPECT_EQ(alpha_beta(Corridor{}, 0, 4).nodes, 11U);
}

}  // namespace
}  // namespace damier::plain
