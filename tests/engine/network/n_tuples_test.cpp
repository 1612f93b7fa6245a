#include "engine/network/n_tuples.hpp"

#include "engine/network/evaluator.hpp"
#include "engine/network/network_file.hpp"
#include "engine/notation/fen.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

TEST(TupleShape, HasEverySubBoardOfASizeAtItsStride) {
  EXPECT_THAT(TupleShape::parse("4x8/2,8x4/4", 1).tuples(),
              testing::ElementsAre(Squares(0x0000ffffU), Squares(0x00ffff00U), Squares(0xffff0000U),
                                   Squares(0x33333333U), Squares(0xccccccccU)));
  EXPECT_EQ(TupleShape::parse("5x5", 10).weight_count(), 16 * 1024);
}

TEST(TupleShape, IsReadAsItIsTyped) { EXPECT_EQ(TupleShape::parse(" 5 X 5/1, 4x8 / 2", 1).text(), "5x5,4x8/2"); }

TEST(TupleShape, ThatIsBadOrPassesALimitIsRefusedWithTheCause) {
  const auto refusal = [](const char* text, int bits) {
    return error_of([&] { (void)TupleShape::parse(text, bits); });
  };
  for (const char* text : {"", "5", "5x5x5", "5x5/1/1", "5:2"})
    EXPECT_THAT(refusal(text, 1), HasSubstr("ROWSxCOLUMNS"));
  EXPECT_THAT(refusal("9x5", 1), HasSubstr("rows"));
  EXPECT_THAT(refusal("5x5/0", 1), HasSubstr("stride"));
  EXPECT_THAT(refusal("3x3", 1), HasSubstr("limit of 32"));
  EXPECT_THAT(refusal("5x5", 20), HasSubstr("16777216 weights"));
}

TEST(NTuples, SeeOnlyTheirOwnSquaresAndFromTheMoversSide) {
  StrongNetwork network;
  network.tuples = strewn_tuples("4x8/8", 12, Random(1));  // The mover's half.
  LeadEvaluator evaluator(network);
  const auto lead = [&](const char* fen) { return evaluator.lead(parse_fen(fen)); };
  EXPECT_EQ(lead("B:W14,21:B1,6"), lead("B:W14,K30:B1,6,K17"));
  EXPECT_EQ(lead("B:W14,21:B1,6"), lead("W:W27,32:B12,19"));
  for (const char* other : {"B:W15,21:B1,6", "B:WK14,21:B1,6", "B:W21:B1,6,14"})
    EXPECT_NE(lead("B:W14,21:B1,6"), lead(other));
}

// Its layers are zeros, and its one table counts from -128 up. The expected places are from a script that follows
// docs/strong.md.
TEST(NTuples, OfAStoredNetworkKeepTheirPlaces) {
  LeadEvaluator evaluator(load_network(source_path("tests/data/n-tuples-v1.net")).network);
  EXPECT_EQ(256 * evaluator.lead(parse_fen("B:W21,K30:B1,K6")), 208 - 128);
  EXPECT_EQ(256 * evaluator.lead(Position::start()), 219 - 128);
}

}  // namespace
}  // namespace damier
