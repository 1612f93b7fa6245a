#include "protocol/terminal/session.hpp"

#include "tests/support/fixtures.hpp"

namespace damier::play {
namespace {

TEST(BoardView, ShowsNumbersPiecesAndTheLastMove) {
  EXPECT_EQ('\n' + board_text(game_of("B:W14,22,K4:B10,K32", "10x26"), {.at_bottom = Colour::white}, {"Ann", "Bo"}), R"(
 +----------------------------------------+
 |.....1    .....2    .....3    .....4    |   Black: Ann
 |.....     .....     .....     ..... (W) |   1 man, 1 king
 |5    .....6    .....7    .....8    .....|
 |     .....     .....     .....     .....|
 |.....9    .....10   .....11   .....12   |
 |.....     ..... [ ] .....     .....     |
 |13   .....14   .....15   .....16   .....|
 |     .....  x  .....     .....     .....|   Last move: 10x17x26
 |.....17   .....18   .....19   .....20   |
 |..... [ ] .....     .....     .....     |
 |21   .....22   .....23   .....24   .....|
 |     .....  x  .....     .....     .....|
 |.....25   .....26   .....27   .....28   |
 |.....     ..... [b] .....     .....     |
 |29   .....30   .....31   .....32   .....|   White: Bo
 |     .....     .....     ..... (B) .....|   0 men, 1 king
 +----------------------------------------+
)");
}

TEST(BoardView, TurnsRoundForBlack) {
  EXPECT_THAT(board_text(Game(), {.at_bottom = Colour::black}, {"Ann", "Bo"}),
              HasSubstr("+\n |.....32   .....31   .....30   .....29   |   White: Bo\n |..... (w) "));
}

}  // namespace
}  // namespace damier::play
