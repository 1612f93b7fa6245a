#include "training/ratings/ratings.hpp"

#include <cmath>

#include "tests/support/fixtures.hpp"

namespace damier::ratings {
namespace {

// The pairs that gave the player 0, 1/2, 1, 1 1/2 and 2 points.
Pairing pairs(std::size_t player, std::size_t opponent, const std::array<std::int64_t, 5>& pentanomial) {
  return {player, opponent, {.pentanomial = pentanomial}};
}

void expect_rating(const Estimate& rating, double elo, double margin) {
  EXPECT_NEAR(rating.value, elo, 0.01);
  EXPECT_NEAR(rating.low, elo - margin, 0.02);
  EXPECT_NEAR(rating.high, elo + margin, 0.02);
}

// The figures with two decimals were worked out in Python by other methods: the ratings by Zermelo's iteration, and
// the margins from the numerical influence of each sample (the infinitesimal jackknife).

TEST(BradleyTerry, TwoPlayersAreAsFarApartAsTheirOdds) {
  const auto ratings = fit_ratings(2, std::array{pairs(1, 0, {1, 1, 2, 4, 2})});
  expect_rating(ratings[0], 0, 0);
  expect_rating(ratings[1], 400 * std::log10((12.5 + 0.5) / (7.5 + 0.5)), 135.61);
}

TEST(BradleyTerry, AScoreOfAllOrNothingStaysFinite) {
  expect_rating(fit_ratings(2, std::array{pairs(1, 0, {0, 0, 0, 0, 10})})[1], 400 * std::log10(41), 492.98);
  expect_rating(fit_ratings(2, std::array{pairs(1, 0, {10, 0, 0, 0, 0})})[1], -400 * std::log10(41), 492.98);
}

TEST(BradleyTerry, ThreePlayersGetTheRatingsOfZermelosIteration) {
  const auto ratings = fit_ratings(
      3, std::array{pairs(1, 0, {0, 1, 4, 3, 2}), pairs(2, 0, {0, 0, 1, 3, 6}), pairs(2, 1, {1, 2, 3, 3, 1})});
  expect_rating(ratings[1], 163.87, 105.03);
  expect_rating(ratings[2], 232.72, 105.46);
}

TEST(BradleyTerry, PlayersWhoBeatEachOtherInACircleAreLevel) {
  constexpr std::array<std::int64_t, 5> kAllWon{0, 0, 0, 0, 10};
  for (const Estimate& rating :
       fit_ratings(3, std::array{pairs(1, 0, kAllWon), pairs(2, 1, kAllWon), pairs(0, 2, kAllWon)}))
    EXPECT_NEAR(rating.value, 0, 1e-6);
}

TEST(BradleyTerry, ALadderOfClearWinsIsRatedInOrderAndSymmetrically) {
  constexpr std::size_t kPlayers = 20;
  std::vector<Pairing> pairings;
  for (std::size_t player = 1; player < kPlayers; ++player)
    for (std::size_t opponent = 0; opponent < player; ++opponent)
      pairings.push_back(pairs(player, opponent, {0, 0, 0, 0, 156}));
  const auto ratings = fit_ratings(kPlayers, pairings);
  for (std::size_t player = 1; player < kPlayers; ++player) {
    EXPECT_GT(ratings[player].value, ratings[player - 1].value + 400);
    EXPECT_NEAR(ratings[player].value, ratings.back().value - ratings[kPlayers - 1 - player].value, 0.01);
  }
}

}  // namespace
}  // namespace damier::ratings
