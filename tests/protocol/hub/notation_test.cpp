#include "protocol/hub/hub.hpp"

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/support/fixtures.hpp"

namespace damier::hub {
namespace {

// The expected texts are those that pydraughts 0.6.7 sends.
TEST(HubPosition, IsTurnedRoundWithTheColoursExchanged) {
  for (const auto& [fen, text] : {std::pair{"B:W21-32:B1-12", "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww"},
                                  std::pair{"B:W14,15,22,23:B10", "Weeeeeeeeebbeeeeeebbeeeweeeeeeeee"},
                                  std::pair{"W:WK3,30:B5,K18", "BeebeeeeeeeeeeeWeeeeeeeeeeeeweBee"}}) {
    EXPECT_EQ(position_text(parse_fen(fen)), text);
    EXPECT_EQ(read_position(text), parse_fen(fen));
  }
}

TEST(HubPosition, IsRefusedWithTheCause) {
  const auto fault = [](const std::string& text) { return error_of([&] { (void)read_position(text); }); };
  EXPECT_THAT(fault("W" + std::string(50, 'e')), HasSubstr("33 letters, not 51"));
  EXPECT_THAT(fault("X" + std::string(32, 'e')), HasSubstr("starts with W or B, not 'X'"));
  EXPECT_THAT(fault("Wz" + std::string(31, 'e')), HasSubstr("not 'z'"));
  EXPECT_THAT(fault("W" + std::string(13, 'b') + std::string(19, 'e')), HasSubstr("White has 13 pieces"));
}

TEST(HubMove, NamesTheEndsAndThenTheCapturedSquares) {
  const Position fork = parse_fen("B:W14,15,22,23:B10");
  EXPECT_EQ(move_text(parse_move(fork, "10x17x26")), "10x26x14x22");
  EXPECT_EQ(to_text(read_move(fork, "10x26x23x15")), "10x19x26");
  EXPECT_EQ(to_text(read_move(fork, "10x17x26")), "10x17x26");
  EXPECT_THAT(error_of([&] { (void)read_move(fork, "10x26"); }), HasSubstr("ambiguous"));
  EXPECT_THAT(error_of([&] { (void)read_move(fork, "10x26x14x23"); }), HasSubstr("illegal"));
}

TEST(HubMove, MayBeARoundTripOrTakeNinePieces) {
  const Position ring = parse_fen("B:W14,15,22,23:BK10");
  EXPECT_EQ(move_text(read_move(ring, "10x10x23x22x15x14")), "10x10x14x15x22x23");
  const Position nine = parse_fen("B:W6,7,8,14,15,16,22,23,24:BK1");
  EXPECT_EQ(read_move(nine, "1x28x6x7x8x14x15x16x22x23x24").captured().count(), 9);
}

TEST(HubMove, ReadsBackAsWritten) {
  for (const Position& position : strewn_positions(500, Random(1))) {
    ASSERT_EQ(read_position(position_text(position)), position);
    for (const Move move : legal_moves(position)) ASSERT_TRUE(read_move(position, move_text(move)).same_effect(move));
  }
}

TEST(HubGame, IsAPositionAndEveryMoveSince) {
  const Game game = read_game("Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww", "11-15 22-18 15x22x18");
  EXPECT_EQ(to_text(game.moves()), "11-15 22-18 15x22");
  EXPECT_EQ(moves_text(game.moves()), "11-15 22-18 15x22x18");
}

}  // namespace
}  // namespace damier::hub
