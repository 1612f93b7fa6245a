#include <cmath>
#include <numeric>
#include <set>

#include "tests/support/fixtures.hpp"
#include "training/evolution/operators/evolve.hpp"
#include "training/evolution/operators/operators.hpp"

namespace damier::evolution {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

void expect_shares(const std::vector<double>& fitness, Operators operators, const std::vector<double>& expected) {
  operators.parents = 20'000;
  std::vector<double> shares(fitness.size());
  for (const std::size_t index : survivors(fitness, operators, Random(1))) shares[index] += 1.0 / operators.parents;
  EXPECT_THAT(shares, Pointwise(DoubleNear(0.012), expected));
}

TEST(Selection, TruncationKeepsTheBestAndOfEqualsTheEarlier) {
  EXPECT_THAT(survivors(std::vector<double>{1, 5, -2, 1, 7}, {.parents = 3}, Random(1)), ElementsAre(4, 1, 0));
}

TEST(Selection, RouletteDrawsInProportionToFitness) {
  expect_shares({1, 6, 0, 3}, {.selection = Selection::roulette}, {0.1, 0.6, 0, 0.3});
  expect_shares({-4, -1, -5}, {.selection = Selection::roulette}, {0.2, 0.8, 0});
  expect_shares({-2, -2}, {.selection = Selection::roulette}, {0.5, 0.5});
}

TEST(Selection, RankDrawsInProportionToRank) {
  expect_shares({5, 1000, -3, 6}, {.selection = Selection::rank}, {0.2, 0.4, 0.1, 0.3});
}

// Of the three pairs, the best is in two as the fitter, the middle in one as each, and the worst in two as the weaker.
TEST(Selection, TournamentFollowsItsWinProbability) {
  expect_shares({3, 2, 1}, {.selection = Selection::tournament, .win_probability = 1}, {2.0 / 3, 1.0 / 3, 0});
  expect_shares({3, 2, 1}, {.selection = Selection::tournament, .win_probability = 0.75}, {0.5, 1.0 / 3, 1.0 / 6});
}

TEST(Selection, TheEliteSurviveADrawThatAlwaysPicksTheWeaker) {
  Operators operators{.parents = 2, .selection = Selection::tournament, .win_probability = 0};
  EXPECT_THAT(survivors(std::vector<double>{1, 9}, operators, Random(1)), ElementsAre(0, 0));
  operators.elite = 1;
  EXPECT_THAT(survivors(std::vector<double>{1, 9}, operators, Random(1)), ElementsAre(1, 0));
}

std::set<std::string> children_of(const std::string& parent, const std::string& mate, Crossover crossover) {
  Random random(1);
  std::set<std::string> children;
  for (int draw = 0; draw < 300; ++draw) {
    const auto child = crossed<char>({parent.begin(), parent.end()}, {mate.begin(), mate.end()}, crossover, random);
    children.emplace(child.begin(), child.end());
  }
  return children;
}

TEST(Crossover, MakesEveryChildOfItsKindAndNoOther) {
  EXPECT_THAT(children_of("aaaa", "BBBB", Crossover::none), ElementsAre("aaaa"));
  EXPECT_THAT(children_of("aaaa", "BBBB", Crossover::one_point), UnorderedElementsAre("aBBB", "aaBB", "aaaB"));
  EXPECT_THAT(children_of("aaaa", "BBBB", Crossover::two_point), UnorderedElementsAre("aBaa", "aBBa", "aaBa"));
  EXPECT_EQ(children_of("aaaa", "BBBB", Crossover::uniform).size(), 16U);
}

TEST(Crossover, TakesShortAndUnequalGenomes) {
  EXPECT_THAT(children_of("a", "B", Crossover::two_point), ElementsAre("a"));
  EXPECT_THAT(children_of("aa", "BB", Crossover::two_point), ElementsAre("aB"));
  EXPECT_THAT(children_of("aa", "BBBB", Crossover::one_point), ElementsAre("aBBB"));
}

TEST(Crossover, RecombinesStepSizes) {
  const RealGenes parent{std::vector<float>(200, 1), std::vector<float>(200, 1)};
  const RealGenes mate{std::vector<float>(200, 3), std::vector<float>(200, 3)};
  Random random(1);
  const RealGenes linked = crossed(parent, mate, {.crossover = Crossover::uniform}, random);
  EXPECT_EQ(linked.steps, linked.values);
  EXPECT_NE(linked.values, parent.values);
  const RealGenes mean = crossed(parent, mate, {.step_recombination = StepRecombination::intermediate}, random);
  EXPECT_EQ(mean, (RealGenes{parent.values, std::vector<float>(200, 2)}));
  const RealGenes mixed = crossed(parent, mate, {.step_recombination = StepRecombination::discrete}, random);
  EXPECT_EQ(mixed.values, parent.values);
  EXPECT_NEAR(static_cast<double>(std::count(mixed.steps.begin(), mixed.steps.end(), 3.F)), 100, 25);
}

// The mean products of the logarithms of a step with itself and with its neighbour, after one mutation of 16 genes.
std::vector<double> step_moments(SelfAdaptation adaptation) {
  constexpr int kTrials = 10'000;
  Random random(1);
  std::vector<double> moments(2);
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<float> values(16), steps(16, 1);
    mutate(values, steps, {.self_adaptation = adaptation}, random);
    for (int other : {0, 1}) moments[other] += std::log(steps[0]) * std::log(steps[other]) / kTrials;
  }
  return moments;
}

// With 16 genes, tau squared is 1/8 and tau' squared is 1/32.
TEST(Mutation, StepSizesVaryAtSchwefelsRates) {
  EXPECT_THAT(step_moments(SelfAdaptation::none), ElementsAre(0, 0));
  EXPECT_THAT(step_moments(SelfAdaptation::one_rate), Pointwise(DoubleNear(0.007), {1.0 / 8, 0.0}));
  EXPECT_THAT(step_moments(SelfAdaptation::two_rates), Pointwise(DoubleNear(0.007), {5.0 / 32, 1.0 / 32}));
}

TEST(Mutation, TouchesGenesAtItsRate) {
  Random random(1);
  std::vector<float> values(5000), steps(5000, 1);
  mutate(values, steps, {.mutation_rate = 0.2}, random);
  EXPECT_NEAR(static_cast<double>(std::count(values.begin(), values.end(), 0.F)), 4000, 100);
}

// A genome that tells its own descent.
struct Pedigrees {
  using Genome = std::string;
  Genome crossed(const Genome& parent, const Genome& mate, const Operators&, Random&) const { return parent + mate; }
  void mutate(Genome& child, const Operators&, Random&) const { child += '\''; }
};

TEST(Evolution, TheFieldIsTheParentsThatMayLiveOnAndThenTheOffspring) {
  const auto field = [](Operators operators) {
    operators.parents = 3;
    operators.offspring = 4;
    const auto all = with_offspring(Pedigrees{}, {"a", "b", "c"}, operators, Random(1));
    EXPECT_EQ(std::ssize(all), operators.field_size());
    return join(all, " ");
  };
  EXPECT_EQ(field({}), "a b c a' b' c' a'");
  EXPECT_EQ(field({.survival = Survival::comma}), "a' b' c' a'");
  EXPECT_EQ(field({.survival = Survival::comma, .elite = 1, .keep_weakest = true}), "a c a' b' c' a'");
}

TEST(Evolution, AChildHasAnotherParentForAMateAtTheCrossoverRate) {
  const Operators operators{.offspring = 2000, .crossover = Crossover::uniform, .crossover_rate = 0.3};
  const auto field = with_offspring(Pedigrees{}, {"a", "b"}, operators, Random(1));
  EXPECT_NEAR(static_cast<double>(std::count(field.begin(), field.end(), "ab'")), 300, 50);
  EXPECT_EQ(std::count(field.begin(), field.end(), "aa'"), 0);
}

struct Points {
  using Genome = RealGenes;
  Genome crossed(const Genome& parent, const Genome& mate, const Operators& operators, Random& random) const {
    return evolution::crossed(parent, mate, operators, random);
  }
  void mutate(Genome& child, const Operators& operators, Random& random) const {
    evolution::mutate(child.values, child.steps, operators, random);
  }
};

Generation<RealGenes> approach_the_origin(const Operators& operators) {
  const auto nearness = [](const std::vector<RealGenes>& field, const Random&) {
    std::vector<double> fitness;
    fitness.reserve(field.size());
    for (const auto& [values, steps] : field)
      fitness.push_back(-std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
    return fitness;
  };
  const std::vector<RealGenes> start(operators.field_size(), {{3, -3, 3, -3}, {1, 1, 1, 1}});
  return evolve(Points{}, start, operators, 300, Random(1), nearness, [](const auto&) { return true; });
}

TEST(Evolution, EverySchemeFindsTheTopOfAHillAndStopsAtItsTarget) {
  for (const Survival survival : {Survival::plus, Survival::comma}) {
    for (const Selection selection :
         {Selection::truncation, Selection::roulette, Selection::rank, Selection::tournament}) {
      const Operators operators{.parents = 5,
                                .offspring = 20,
                                .survival = survival,
                                .selection = selection,
                                .elite = 1,
                                .crossover = Crossover::uniform,
                                .target_fitness = -0.1};
      const auto last = approach_the_origin(operators);
      EXPECT_GE(last.best_fitness(), -0.1);
      EXPECT_LT(last.number, 300);
      EXPECT_EQ(last.field, approach_the_origin(operators).field);
    }
  }
}

TEST(Evolution, RefusesOperatorsThatContradictEachOther) {
  EXPECT_EQ(error_of([] { check({}); }), "no error");
  EXPECT_THAT(error_of([] { check({.elite = 16}); }), HasSubstr("--elite 16 is more than --parents 15"));
  EXPECT_THAT(error_of([] { check({.offspring = 10, .survival = Survival::comma}); }), HasSubstr("raise --offspring"));
}

}  // namespace
}  // namespace damier::evolution
