#include "protocol/checkerboard/plugin.hpp"

#include "tests/support/fixtures.hpp"

namespace damier::checkerboard {
namespace {

SearchInfo report_of(int rank, Score score, const std::string& moves) {
  const Game game = game_of("", moves);
  return {.depth = 14,
          .seldepth = 21,
          .rank = rank,
          .score = score,
          .line = {game.moves().begin(), game.moves().end()},
          .nodes = 2'000'000,
          .elapsed = Milliseconds(500)};
}

TEST(PluginStatus, ShowsTheMoveItsValueAndTheLineOfPlay) {
  EXPECT_EQ(status_text(std::array{report_of(1, 12, "11-15 23-19")}),
            "11-15  value +12  depth 14/21  0.50 s  4000 kN/s  pv 11-15 23-19");
}

TEST(PluginStatus, ListsTheOtherMovesInThePlaceOfTheLine) {
  EXPECT_EQ(status_text(std::array{report_of(1, 15, "9-14"), report_of(2, -20, "9-13")}),
            "9-14  value +15  depth 14/21  0.50 s  4000 kN/s  9-13 -20");
}

TEST(PluginStatus, NamesAForcedResult) {
  EXPECT_EQ(value_text(win_in(5)), "win in 3");
  EXPECT_EQ(value_text(loss_in(4)), "loss in 2");
  EXPECT_EQ(value_text(-kTableWin), "table loss");
}

}  // namespace
}  // namespace damier::checkerboard
