#include "tests/training/studies/study_runner.hpp"
#include "training/studies/rook/chess.hpp"
#include "training/studies/rook/players.hpp"

namespace damier::studies::rook {
namespace {

std::vector<std::string> moves_from(const std::string& fen) {
  const Position position = read_fen(fen);
  std::vector<std::string> texts;
  for (const Position& next : legal_moves(position)) texts.push_back(move_text(position, next));
  return texts;
}

TEST(RookEnding, TheRookDoesNotJump) {
  EXPECT_THAT(moves_from("7k/8/8/8/8/8/8/R1K5 w"),
              testing::AllOf(testing::Contains("Rb1"), testing::Contains("Ra8+"), Not(testing::Contains("Rd1"))));
}

TEST(RookEnding, TheWhiteKingShieldsTheBlackOneButTheBlackOneNotItself) {
  EXPECT_THAT(moves_from("8/8/8/8/8/8/8/R1K3k1 b"), UnorderedElementsAre("Kf1", "Kh1", "Kf2", "Kg2", "Kh2"));
  EXPECT_THAT(moves_from("K7/8/8/8/8/8/8/R5k1 b"), UnorderedElementsAre("Kf2", "Kg2", "Kh2"));
}

TEST(RookEnding, OnlyAnUnguardedRookCanBeTaken) {
  EXPECT_THAT(moves_from("k7/1R6/8/8/8/8/8/7K b"), ElementsAre("Kxb7"));
  EXPECT_THAT(moves_from("k7/1R6/2K5/8/8/8/8/8 b"), ElementsAre());
}

TEST(RookEnding, TheEvaluationIsThePapers) {
  EXPECT_EQ(evaluate({17, 2, 0, false}), -500);  // The paper's own example.
  EXPECT_EQ(evaluate(read_fen("k7/1R6/2K5/8/8/8/8/8 b")), 500);
  EXPECT_EQ(evaluate(read_fen("K7/8/8/8/8/8/8/R5k1 b")), -250 + 3);
  EXPECT_EQ(evaluate(read_fen("8/8/8/4k3/8/8/8/R3K3 w")), 8);
}

// Bain's "King-Rook vs. King" table (UCI Machine Learning Repository) has Black to move, and one position of each
// set of images: 27 mates, 78 mates in one, 390 in sixteen and 2,796 draws, of 28,056.
TEST(RookEnding, TheSolutionAgreesWithThePublishedTable) {
  const MateTable table;
  std::map<int, int> counts;
  int total = 0;
  for (const Position& position : legal_positions(false)) {
    const auto off_diagonal = [](Square square) { return square % 8 - square / 8; };
    if (position.white_king % 8 > 3 || off_diagonal(position.white_king) < 0) continue;
    const std::array sides{off_diagonal(position.white_king), off_diagonal(position.rook),
                           off_diagonal(position.black_king)};
    if (sides < std::array{0, 0, 0}) continue;
    ++counts[table.moves_to_mate(position).value_or(-1)];
    ++total;
  }
  EXPECT_EQ(total, 28056);
  EXPECT_EQ(counts.rbegin()->first, 16);
  EXPECT_THAT((std::array{counts[-1], counts[0], counts[1], counts[16]}), ElementsAre(2796, 27, 78, 390));
}

TEST(RookEnding, GamesEndAsTheRulesAndTheSolutionSay) {
  const MateTable table;
  const auto play = [&](const Position& start, Player white) {
    return play_out(table, start, white, Player::perfect, 4, Random(1));
  };
  const std::vector<Position> starts = legal_positions(true);
  Random random(2);
  for (int game = 0; game < 50; ++game) {
    const Position start = random.pick(starts);
    EXPECT_EQ(read_fen(fen_of(start)), start);
    const Playout playout = play(start, Player::perfect);
    EXPECT_EQ(playout.ending, Ending::mate);
    EXPECT_EQ(playout.white_moves(), table.moves_to_mate(start));
    EXPECT_LE(play(start, Player::random).white_moves(), 50);
  }
  EXPECT_EQ(play(read_fen("k7/8/2K5/8/8/8/8/7R w"), Player::quick).white_moves(), 2);
  EXPECT_EQ(play(read_fen("k7/1R6/8/8/8/8/8/7K b"), Player::paper).ending, Ending::rook_taken);
  EXPECT_EQ(play(read_fen("k7/1R6/2K5/8/8/8/8/8 b"), Player::paper).ending, Ending::stalemate);
}

TEST(RookStudy, TheLongestMateIsSixteenAndTheHeuristicIsSlower) {
  const nlohmann::json figures = figures_of("rook --positions 12 --white quick --black perfect");
  EXPECT_EQ(figures["solution"]["longest_mate"], 16);
  const nlohmann::json& games = figures["heuristic"]["games"][0];
  EXPECT_GT(games["mated"], 0);
  EXPECT_GT(games["moves"], games["exact_moves"]);
}

TEST(RookStudy, SearchesAGivenPosition) {
  const nlohmann::json figures = figures_of("rook --fen 'k7/8/1K6/8/8/8/8/2R5 w - - 0 1'");
  EXPECT_EQ(figures["position"]["minimax_value"], -500);
  EXPECT_EQ(figures["position"]["exact_move"], "Rc8#");
  EXPECT_LT(figures["position"]["alpha_beta_nodes"], figures["position"]["minimax_nodes"]);
}

TEST(RookStudy, ABadPositionIsRefusedWithItsPlace) {
  expect_bad_usage("rook --fen 'k7/8/1K6/8/8/8/8/2R5'", "w or b to move");
  expect_bad_usage("rook --fen 'k7/8/1K6/8/8/8/2R5 w'", "8 ranks, not 7");
  expect_bad_usage("rook --fen 'k7/8/1K5/8/8/8/8/2R5 w'", "rank 6 has 7 squares");
  expect_bad_usage("rook --fen 'k7/8/1K6/8/8/8/8/8R w'", "rank 1 has more than 8");
  expect_bad_usage("rook --fen 'k7/8/1K6/8/8/8/8/2Q5 w'", "c1 holds 'Q'");
  expect_bad_usage("rook --fen 'k7/8/1K6/8/8/8/8/2RR4 w'", "d1 holds a second R");
  expect_bad_usage("rook --fen 'k7/8/1K6/8/8/8/8/8 w'", "there is no R");
  expect_bad_usage("rook --fen 'k7/1K6/8/8/8/8/8/2R5 w'", "b7 and a8 touch");
  expect_bad_usage("rook --fen 'k7/8/1K6/8/8/8/8/R7 w'", "a8 is in check");
}

}  // namespace
}  // namespace damier::studies::rook
