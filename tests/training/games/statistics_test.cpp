#include <cmath>

#include "tests/support/fixtures.hpp"
#include "training/games/elo.hpp"
#include "training/games/sprt.hpp"

// The figures said to be fastchess's are those of its own tests (github.com/Disservin/fastchess, app/tests).
namespace damier {
namespace {

Tally of_pairs(const std::array<std::int64_t, 5>& pentanomial) { return {.pentanomial = pentanomial}; }

// A pair by a player whose games are drawn half of the time, and who leads by that much.
void add_random_pair(Tally& tally, double elo, Random& random) {
  const auto game = [&] {
    const double lot = random.uniform();
    return lot < 0.5 ? GameScore::draw : lot < 0.25 + score_of_elo(elo) ? GameScore::win : GameScore::loss;
  };
  const GameScore first = game();
  tally.add_unpaired(first);
  tally.complete_pair(first, game());
}

TEST(Tally, CountsGamesAndPairs) {
  Tally tally;
  tally.add_pair(Result::black_wins, Result::draw);
  tally.add_pair(Result::white_wins, Result::white_wins);
  tally.add_unpaired(GameScore::win);
  EXPECT_EQ(tally, (Tally{3, 1, 1, {0, 0, 1, 1, 0}}));
  EXPECT_EQ(tally.reversed(), (Tally{1, 1, 3, {0, 1, 1, 0, 0}}));
  EXPECT_EQ(tally.score(), 0.7);
  EXPECT_EQ(to_text(tally), "+3 =1 -1");
  EXPECT_EQ(tally += tally.reversed(), (Tally{4, 2, 4, {0, 1, 2, 1, 0}}));
}

TEST(Elo, OddsOfTenToOneAre400) {
  EXPECT_NEAR(elo_of_score(10.0 / 11), 400, 1e-9);
  EXPECT_NEAR(score_of_elo(-400), 1.0 / 11, 1e-12);
}

TEST(Elo, AgreesWithFastchess) {
  const Estimate ahead = estimate_elo(of_pairs({34, 54, 63, 64, 75}));
  EXPECT_NEAR(ahead.value, 55.58, 0.01);
  EXPECT_NEAR((ahead.high - ahead.low) / 2, 27.65, 0.01);
  const Tally behind = of_pairs({332, 433, 498, 333, 334});
  EXPECT_NEAR(estimate_elo(behind).value, -8.64, 0.01);
  EXPECT_NEAR((estimate_elo(behind).high - estimate_elo(behind).low) / 2, 10.33, 0.01);
  EXPECT_NEAR(likelihood_of_superiority(behind), 0.0505, 0.0001);
}

TEST(Elo, PairsThatAllCameOutAlikeStillLeaveDoubt) {
  // The rule of three: what was not seen in 300 trials has a chance of under 1 in 100.
  EXPECT_NEAR(estimate_score(of_pairs({0, 0, 0, 0, 300})).low, 0.99, 0.0001);
  EXPECT_EQ(elo_text(estimate_elo(of_pairs({0, 0, 300, 0, 0}))), "+0.0 [-3.5, +3.5]");
  EXPECT_EQ(elo_text(estimate_elo(of_pairs({1, 0, 0, 0, 0}))), "-inf [-inf, +511.5]");
  EXPECT_EQ(elo_text(estimate_elo({})), "+0.0 [-inf, +inf]");
  EXPECT_EQ(likelihood_of_superiority(of_pairs({0, 0, 0, 0, 1})), 0.75);
}

TEST(Elo, TheIntervalHoldsTheTruthNineteenTimesInTwenty) {
  Random random(1);
  int held = 0;
  for (int match = 0; match < 2000; ++match) {
    Tally tally;
    while (tally.pairs() < 100) add_random_pair(tally, 40, random);
    const Estimate elo = estimate_elo(tally);
    held += elo.low <= 40 && 40 <= elo.high ? 1 : 0;
  }
  EXPECT_NEAR(held, 1900, 35);
}

TEST(Sprt, AgreesWithFastchess) {
  EXPECT_NEAR((Sprt{0.5, 2.5}).log_likelihood_ratio(of_pairs({223, 9863, 21279, 10037, 246})), -3.07, 0.01);
  EXPECT_NEAR((Sprt{0, 2}).log_likelihood_ratio(of_pairs({871, 26175, 55983, 26678, 821})), -4.98, 0.01);
  EXPECT_NEAR(Sprt{}.upper_bound(), std::log(19), 1e-12);
  EXPECT_NEAR(Sprt{}.lower_bound(), -std::log(19), 1e-12);
}

// The first two are from its tests, and the others from its function getLLR.
TEST(Sprt, AgreesWithFastchessInNormalizedElo) {
  const auto ratio = [](double elo0, double elo1, const std::array<std::int64_t, 5>& pairs) {
    return Sprt{.elo0 = elo0, .elo1 = elo1, .model = Sprt::Model::normalized}.log_likelihood_ratio(of_pairs(pairs));
  };
  EXPECT_NEAR(ratio(0, 2, {365, 16618, 36229, 16974, 390}), 2.25, 0.01);
  EXPECT_NEAR(ratio(-1.75, 0.25, {127, 4883, 10712, 5150, 104}), 3.01, 0.01);
  EXPECT_NEAR(ratio(0, 5, {0, 0, 0, 0, 5550}), 111.79756, 1e-4);
  EXPECT_NEAR(ratio(0, 10, {0, 0, 1000, 0, 0}), -1.64788, 1e-4);
  EXPECT_NEAR(ratio(0, 10, {0, 12, 400, 30, 0}), 2.02710, 1e-4);
  EXPECT_NEAR(ratio(-20, 5, {3, 40, 100, 20, 1}), -3.06406, 1e-4);
  EXPECT_NEAR(ratio(100, Sprt::kMaxNormalizedElo, {5, 20, 50, 40, 30}), -7.52304, 1e-4);
}

TEST(Sprt, AFewPairsDecideNothingButManyDrawsDo) {
  EXPECT_EQ(Sprt{}.decide({}), Sprt::Decision::undecided);
  EXPECT_EQ(Sprt{}.decide(of_pairs({0, 0, 0, 0, 5})), Sprt::Decision::undecided);
  EXPECT_EQ(Sprt{}.decide(of_pairs({0, 0, 5, 0, 0})), Sprt::Decision::undecided);
  EXPECT_EQ(Sprt{}.decide(of_pairs({0, 0, 1000, 0, 0})), Sprt::Decision::accept_h0);
  EXPECT_EQ(Sprt{}.decide(of_pairs({0, 0, 0, 0, 1000})), Sprt::Decision::accept_h1);
}

TEST(Sprt, ErrsAboutAsOftenAsItPromises) {
  const Sprt test{0, 60};
  Random random(2);
  for (const double truth : {test.elo0, test.elo1}) {
    int wrong = 0;
    for (int match = 0; match < 300; ++match) {
      Tally tally;
      while (test.decide(tally) == Sprt::Decision::undecided) add_random_pair(tally, truth, random);
      wrong += (test.decide(tally) == Sprt::Decision::accept_h1) == (truth == test.elo0) ? 1 : 0;
    }
    EXPECT_GT(wrong, 2);
    EXPECT_LT(wrong, 25);
  }
}

}  // namespace
}  // namespace damier
