#include "protocol/terminal/session.hpp"

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/support/fixtures.hpp"

namespace damier::play {
namespace {

constexpr const char* kStartFen = "B:W21-32:B1-12";
constexpr const char* kTwoRoutes = "B:W14,15,22,23:B1,10";

std::string typed(const char* fen, const char* text) {
  try {
    return to_text(read_typed_move(parse_fen(fen), text));
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(TypedMove, IsReadInEveryUsualForm) {
  for (const char* text : {"9-14", "9 14", "914", "0914", "09-14", "9 - 14", "9x14", "9,14", "9.14", "9 to 14", "9–14",
                           "1. 9-14", "1.9-14", "9-14!", "9->14", "9-14."})
    EXPECT_EQ(typed(kStartFen, text), "9-14") << text;
}

TEST(TypedMove, ACaptureNeedsOnlyItsEnds) {
  for (const char* text : {"10x26", "10-26", "1026", "10 17 26", "101726", "10X17X26"})
    EXPECT_EQ(typed("B:W14,22:B10", text), "10x17x26") << text;
  EXPECT_EQ(typed(kTwoRoutes, "1026"), "'1026' is ambiguous: type one of 10x17x26 10x19x26");
}

TEST(TypedMove, DigitsAreCutWhereTheyMakeALegalMove) {
  EXPECT_EQ(typed("B:W32:BK11", "117"), "11-7");
  EXPECT_EQ(typed("B:W6,14:B1", "117"), "1x10x17");
}

TEST(TypedMove, AWrongOneGetsTheReason) {
  EXPECT_THAT(typed(kTwoRoutes, "15"), HasSubstr("a move names two squares"));
  EXPECT_THAT(typed(kTwoRoutes, "1-5"), HasSubstr("a capture is compulsory"));
  EXPECT_THAT(typed(kTwoRoutes, "1017"), HasSubstr("a jump must be played to its end"));
  EXPECT_THAT(typed(kStartFen, "2218"), HasSubstr("it is Black's turn"));
  EXPECT_THAT(typed(kStartFen, "610"), HasSubstr("square 10 is occupied"));
  EXPECT_THAT(typed(kStartFen, "11-45"), HasSubstr("from 1 to 32"));
  EXPECT_THAT(typed(kStartFen, "hello"), HasSubstr("neither a move nor a command"));
  EXPECT_THAT(typed(kStartFen, std::string(500, '1').c_str()), HasSubstr("neither a move nor a command"));
}

}  // namespace
}  // namespace damier::play
