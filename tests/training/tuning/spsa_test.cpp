#include "training/tuning/spsa.hpp"

#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

TEST(Spsa, FindsTheConstantThatWins) {
  Spsa spsa({});
  for (int pair = 0; pair < 2000; ++pair) {
    const Spsa::Trial trial = spsa.trial(Random(pair));
    spsa.learn(trial, std::abs(trial.one.lmr_base - 200) < std::abs(trial.other.lmr_base - 200) ? 1 : -1, 0.02);
  }
  EXPECT_NEAR(spsa.best().lmr_base, 200, 10);
}

TEST(TuneCommand, PrintsConstantsThatTheEngineTakes) {
  // So few pairs can all be level, which should not depend on what the built-in network is.
  const ShellResult tuned = shell(fmt::format("damier-train tune --pairs 12 --nodes 300 --rate 1 --weights {}",
                                              source_path("weights/paper.net").string()));
  ASSERT_EQ(tuned.status, 0) << tuned.err;
  EXPECT_NE(SearchParameters::parse(trim(tuned.out)), SearchParameters());
}

TEST(TuneCommand, RefusesAnUnknownConstantAsBadUsage) {
  const ShellResult result = shell("damier-train tune --pairs 1 --search-tuning nothing=1");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("nothing"));
}

}  // namespace
}  // namespace damier
