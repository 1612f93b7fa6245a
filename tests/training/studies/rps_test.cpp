#include "tests/training/studies/study_runner.hpp"
#include "training/studies/rps/players.hpp"

namespace damier::studies::rps {
namespace {

MatchScore match_of(const std::string& player, const std::string& opponent, int rounds, const Layout& layout = {}) {
  return play_match(*read_player(player, layout)(), *read_player(opponent, layout)(), rounds, Random(1));
}

double learned_gain(const std::string& opponent, const Experiment& experiment = {}) {
  const RunResult result = learn(experiment, read_player(opponent, {}), Random(1));
  return match_of("strategy:" + text_of(result.champion), opponent, 5000, experiment.layout).gain();
}

TEST(Rps, PaperBeatsRockBeatsScissorsBeatsPaper) {
  EXPECT_EQ(match_of("cycle:PRS", "cycle:RSP", 3).wins, 3);
  EXPECT_EQ(match_of("cycle:RSP", "cycle:PRS", 3).losses, 3);
  EXPECT_EQ(match_of("cycle:RPS", "cycle:rps", 3).draws, 3);
}

TEST(Rps, ThePlayersDoWhatTheirNamesSay) {
  EXPECT_NEAR(match_of("cycle:P", "biased:5,3,2", 20000).gain(), 0.5 - 0.2, 0.02);
  EXPECT_GE(match_of("counter", "cycle:R", 100).wins, 99);
  EXPECT_GE(match_of("win-stay", "cycle:S", 100).wins, 98);
  EXPECT_GT(match_of("spotter", "counter", 3000).gain(), 0.9);
}

// The table answers rock with paper, paper with scissors, and scissors with rock; scissors is supposed before.
TEST(Rps, AStrategyStartsFromTheMovesThatItSupposes) {
  EXPECT_EQ(Layout().genes(), 30);
  const MatchScore score = match_of("strategy:PSRS", "cycle:P", 5, {1, 0});
  EXPECT_EQ(score.losses, 1);
  EXPECT_EQ(score.wins, 4);
}

TEST(Rps, EachMemberIsScoredOnWhatItWouldHavePlayed) {
  Ensemble ensemble({0, 0}, {read_hands("R"), read_hands("P"), read_hands("S")});
  EXPECT_EQ(play_match(ensemble, *read_player("cycle:RRRP", {})(), 4, Random(1)).gain(), -0.25);
  EXPECT_THAT(ensemble.gains(), ElementsAre(-0.25, 0.75, -0.5));
}

TEST(Rps, TheDecisionRuleSaysWhoReallyPlays) {
  const auto wins = [](Decision decision) {
    Ensemble ensemble({0, 0}, {read_hands("S"), read_hands("P"), read_hands("P")}, decision);
    return play_match(ensemble, *read_player("cycle:R", {})(), 10, Random(1)).wins;
  };
  EXPECT_EQ(wins(Decision::best), 0);
  EXPECT_EQ(wins(Decision::leader), 9);
  EXPECT_EQ(wins(Decision::vote), 10);
}

TEST(Rps, CapriceIsTheChanceOfARandomHand) {
  EXPECT_EQ(match_of("strategy:PRR", "cycle:R", 100, {0, 0, 2}).gain(), 1);
  EXPECT_NEAR(match_of("strategy:PPP", "cycle:R", 20000, {0, 0, 2}).gain(), 0.5, 0.02);
  EXPECT_NEAR(match_of("strategy:PSS", "cycle:R", 20000, {0, 0, 2}).gain(), 0, 0.02);
}

TEST(Rps, LearnsToBeatCyclesAndBiasesButNotUniformPlay) {
  EXPECT_GT(learned_gain("cycle:RRPSP"), 0.99);
  EXPECT_GT(learned_gain("biased:8,1,1"), 0.6);  // Always paper gains 0.7.
  EXPECT_NEAR(learned_gain("uniform"), 0, 0.04);
}

// After three rocks comes rock once and paper once, which only a fourth move tells apart.
TEST(Rps, ALongerMemoryBeatsALongerCycle) {
  EXPECT_LT(learned_gain("cycle:RRRRP"), 0.81);
  EXPECT_GT(learned_gain("cycle:RRRRP", {.layout = {4, 0}}), 0.99);
}

TEST(Rps, AMemoryOfResultsHelpsAgainstAPlayerWhoReactsToThem) {
  EXPECT_GT(learned_gain("win-stay", {.layout = {1, 1}}), 0.99);
}

TEST(RpsStudy, PlaysAPersonUntilTheyStop) {
  const nlohmann::json match = figures_of("rps --player cycle:P --opponent human", "r\nwhat\nScissors\n p \nq\nr\n");
  EXPECT_EQ(match["match"], nlohmann::json::parse(R"({"wins": 1, "draws": 1, "losses": 1, "gain": 0.0})"));
  const nlohmann::json evolved = figures_of("rps --opponent human", join(std::vector<std::string>(65, "r"), "\n"));
  EXPECT_GT(evolved["match"]["wins"], 45);
}

TEST(RpsStudy, GivesTheSameFiguresOnAnyNumberOfThreads) {
  const std::string small = "rps --runs 2 --generations 3 --rounds 20";
  const nlohmann::json figures = figures_of(small + " --threads 1");
  EXPECT_EQ(figures["caprice"]["gains"].size(), 7);
  EXPECT_EQ(figures, figures_of(small + " --threads 3"));
  EXPECT_NE(figures, figures_of(small + " --seed 2"));
}

TEST(RpsStudy, ABadPlayerIsRefusedWithItsPlace) {
  expect_bad_usage("rps --opponent cycle:RPX", "letter 3 must be R, P or S, not 'X'");
  expect_bad_usage("rps --opponent cycle:", "a cycle needs hands");
  expect_bad_usage("rps --opponent biased:1,x,1", "the share of paper");
  expect_bad_usage("rps --opponent biased:0,0,0", "above 0");
  expect_bad_usage("rps --opponent strategy:RPS", "has 30 genes, not 3");
  expect_bad_usage("rps --opponent nobody", "none of the players");
  expect_bad_usage("rps --moves 5 --results 5", "the limit is 8");
}

}  // namespace
}  // namespace damier::studies::rps
