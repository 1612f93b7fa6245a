#include "training/studies/common/report.hpp"

#include "tests/training/studies/study_runner.hpp"

namespace damier::studies {
namespace {

TEST(StudyReport, GivesTheSameFiguresAsTextAndAsJson) {
  Report report;
  report.section("games", "The games");
  report.add("first_wins", 3);
  report.add("share", Figure::share(0.25));
  report.add("none", std::optional<int>());
  report.table("players", {"name", "score"}, {{"Black", Figure(0.5, 2)}, {"Red", Figure(10.0, 2)}});
  EXPECT_EQ(report.text(),
            "The games\n  first wins  3\n  share       25.0%\n  none        -\n\n"
            "  name   score\n  Black   0.50\n  Red    10.00\n");
  EXPECT_EQ(nlohmann::json::parse(report.json()), nlohmann::json::parse(R"({"games": {
      "first_wins": 3, "share": 0.25, "none": null,
      "players": [{"name": "Black", "score": 0.5}, {"name": "Red", "score": 10.0}]}})"));
}

TEST(StudyReport, AMeanHasTheMarginOfItsStandardError) {
  Mean mean;
  for (const double sample : {2, 4, 4, 4, 5, 5, 7, 9}) mean.add(sample);
  EXPECT_DOUBLE_EQ(mean.value(), 5);
  EXPECT_NEAR(mean.margin(), 1.96 * std::sqrt(32.0 / 7 / 8), 1e-12);
}

}  // namespace
}  // namespace damier::studies
