#include "engine/analysis/review.hpp"

#include "engine/book/three_move_ballots.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "tests/support/fixtures.hpp"

namespace damier::analysis {
namespace {

GameReview review_of(std::string_view game, const Limits& limits, const ReviewObserver& observer = {}) {
  Engine engine({.hash_megabytes = 1, .endgame_pieces = 0});
  return review_game(engine, pdn::Reader("game", game).next().value().record, limits, observer).value();
}

// The players take turns, Black first. Each pair is a move's best score and its played score.
std::vector<MoveAnalysis> moves_scoring(std::initializer_list<std::pair<Score, Score>> scores) {
  std::vector<MoveAnalysis> moves;
  for (const auto& [best, played] : scores)
    moves.push_back(
        {true, played, {{.score = best}}, moves.empty() ? Position::start() : moves.back().position.passed()});
  return moves;
}

TEST(Chances, AddUpMirrorEachOtherAndRiseWithTheScore) {
  // With fewer pieces a level score is a draw by the tables, and so is certain.
  for (int pieces = 5; pieces <= 24; ++pieces) {
    const Position position{Squares((1U << pieces) - 1), Squares(), Squares()};
    Chances before{0, 0, 1000};
    for (Score score = -kMaxEvaluation; score <= kMaxEvaluation; score += std::abs(score) > 600 ? 600 : 5) {
      const Chances chances = WdlModel().chances(score, position);
      ASSERT_EQ(chances.win + chances.draw + chances.loss, 1000);
      ASSERT_GE(chances.draw, 0);
      ASSERT_EQ(WdlModel().chances(-score, position), chances.for_opponent());
      ASSERT_TRUE(chances.win >= before.win && chances.loss <= before.loss) << score;
      before = chances;
    }
  }
}

TEST(Chances, FollowTheLogisticCurveAndAreCertainOfADecisiveScore) {
  const WdlModel model{{std::log(std::asinh(5)), 0, 0}, {std::log(std::asinh(5) / 2), 0, 0}};
  EXPECT_EQ(model.chances(50, Position::start()), (Chances{500, 482, 18}));  // 1 / (1 + e^4) is 0.018.
  EXPECT_EQ(WdlModel().chances(loss_in(8), Position::start()), (Chances{0, 0, 1000}));
  EXPECT_EQ(WdlModel().chances(kTableWin - 30, Position::start()), (Chances{1000, 0, 0}));
}

TEST(Chances, AreCertainOfADrawByTheBuiltInTables) {
  EXPECT_EQ(WdlModel().chances(kDraw, parse_fen("B:WK31,K32:BK1,K2")), (Chances{0, 1000, 0}));
  EXPECT_LT(WdlModel().chances(kDraw, Position::start()).draw, 1000);
  EXPECT_EQ(WdlModel().chances(kDraw, Position::start(), true), (Chances{0, 1000, 0}));
}

TEST(Review, ReportsEachMoveFromTheLastAndCanBeStopped) {
  std::vector<std::size_t> plies;
  ReviewObserver observer{.on_move = [&](std::size_t ply, const MoveAnalysis&) { plies.push_back(ply); }};
  EXPECT_EQ(review_of("11-15 23-19 8-11 *", {.depth = 2}, observer).moves.size(), 3U);
  EXPECT_THAT(plies, ElementsAre(2, 1, 0));

  Engine engine({.hash_megabytes = 1});
  observer.wants_stop = [] { return true; };
  EXPECT_FALSE(review_game(engine, pdn::record_of(game_of("", "11-15")), {}, observer));
  EXPECT_FALSE(solve_problem(engine, Position::start(), {}, observer.wants_stop));
}

TEST(Review, GivesAMoveTheScoreThatOnlyTheRestOfTheGameShows) {
  // The king is trapped in the single corner, beyond the horizon of a search of one ply.
  const GameReview review = review_of("[FEN \"B:WK15:BK8\"] 8-4 15-11 4-8 11x4 0-1", {.depth = 1});
  EXPECT_EQ(review.moves[0].score, loss_in(4));
  EXPECT_EQ(review.moves[0].chances().loss, 1000);
  // The other moves look level at that depth, but the second search finds that they are trapped too.
  EXPECT_EQ(review.moves[0].grade(), Grade::sound);
  EXPECT_FALSE(review.losing_ply);
}

TEST(Review, NamesTheMoveThatLeftTheDoubleCorner) {
  const GameReview review = review_of("[FEN \"B:WK18:BK1\"] 1-5 18-14 5-9 14x5 0-1", {.depth = 2});
  EXPECT_EQ(review.moves[2].grade(), Grade::blunder);
  EXPECT_EQ(review.moves[2].alternatives.at(0).line.at(0).to(), square_numbered(1));
  EXPECT_EQ(review.losing_ply, 2U);
}

TEST(Review, FindsWhereRyanLostToTinsleyIn1946) {
  const Path games = shared_path("data/pdn/tinsley.pdn");
  if (!exists(games)) GTEST_SKIP() << games << " is absent";
  pdn::Reader reader(games);
  for (int skipped = 0; skipped < 3; ++skipped) (void)reader.next();
  Engine engine({.hash_megabytes = 4});
  const GameReview review = review_game(engine, reader.next().value().record, {.nodes = 50'000}).value();
  ASSERT_EQ(review.losing_ply, 34U);  // 18. 7-10
  EXPECT_EQ(review.moves[34].grade(), Grade::blunder);
}

TEST(Review, BacksNoScoreUpAcrossASetUp) {
  const GameReview review = review_of("11-15 /FEN \"W:W18:B14\"/ 18x9 *", {.depth = 2});
  EXPECT_EQ(review.moves[1].score, win_in(1));
  EXPECT_LT(std::abs(review.moves[0].score), 50);
}

TEST(Review, BlamesNobodyForTheMovesOfABallot) {
  const std::string game = "[FEN \"W:WK23:BK14\"] 1... 23-18 2. 14x23 1-0";
  EXPECT_EQ(review_of(game, {.depth = 2}).losing_ply, 0U);
  const GameReview review = review_of("[DamierBallotPlies \"1\"] " + game, {.depth = 2});
  EXPECT_FALSE(review.moves[0].had_choice);
  EXPECT_EQ(review.moves[0].score, loss_in(2));
  EXPECT_FALSE(review.losing_ply);
}

TEST(Review, BlamesNobodyForTheMovesThatTheOpeningTagLists) {
  const std::string game = "[FEN \"W:WK23:BK14\"] 1... 23-18 2. 14x23 1-0";
  EXPECT_FALSE(review_of("[Opening \"23-18\"] " + game, {.depth = 2}).losing_ply);
  for (const std::string other : {"23-19", "Old Fourteenth", "23-18 14x23 1-5"})
    EXPECT_EQ(review_of(fmt::format("[Opening \"{}\"] {}", other, game), {.depth = 2}).losing_ply, 0U) << other;
}

TEST(Review, MarksNoMoveOfTheThreeMoveDeckWhateverTheNetworkThinks) {
  Engine engine({.hash_megabytes = 1});
  for (const Game& ballot : three_move_ballots()) {
    const GameReview review = review_game(engine, pdn::record_of(ballot), {.depth = 3}).value();
    for (const MoveAnalysis& move : review.moves) ASSERT_EQ(move.best_score(), move.score) << to_text(ballot.moves());
  }
  // This reply gives a man away, and is not in the deck.
  const GameReview review = review_of("9-14 21-17 14x21 *", {.depth = 6});
  EXPECT_TRUE(review.moves[0].had_choice);
  EXPECT_NE(review.moves[1].grade(), Grade::sound);
}

TEST(LosingMove, IsNotOneThatTheWinnerLeftUnpunishedEvenIfSomeOfTheLeadStayed) {
  Score lead = 0;
  while (WdlModel().chances(lead, Position::start()).win < 350) ++lead;
  EXPECT_EQ(losing_ply(moves_scoring({{0, -900}, {900, lead}, {-lead, -400}}), Result::white_wins), 2U);
}

TEST(LosingMove, OfAnUnfinishedGameNeedsAHopelessPosition) {
  Score lead = 0;
  while (WdlModel().chances(lead, Position::start()).win < 600) ++lead;
  EXPECT_FALSE(losing_ply(moves_scoring({{0, -lead}}), std::nullopt));
  EXPECT_FALSE(losing_ply(moves_scoring({{0, -lead}, {lead, lead}}), std::nullopt));
  EXPECT_EQ(losing_ply(moves_scoring({{0, -lead}}), Result::white_wins), 0U);
  EXPECT_EQ(losing_ply(moves_scoring({{0, -900}, {900, 900}}), std::nullopt), 0U);
}

TEST(LosingMove, IsTheLastThatTurnedASafeGameIntoALostOne) {
  // Black errs, White lets it off, and Black errs again, and then once more in a lost game.
  const auto moves = moves_scoring({{0, -900}, {900, 0}, {0, -400}, {400, 400}, {-400, loss_in(2)}});
  EXPECT_EQ(losing_ply(moves, Result::white_wins), 2U);
  EXPECT_EQ(losing_ply(moves, std::nullopt), 2U);
  EXPECT_FALSE(losing_ply(moves, Result::draw));
  EXPECT_FALSE(losing_ply(std::span(moves).first(2), Result::white_wins));
  EXPECT_FALSE(losing_ply(std::span(moves).subspan(3), Result::white_wins));
}

TEST(Problem, AWinByTheTablesIsPlayedToTheEnd) {
  // Two kings beat one, even in the double corner.
  Engine engine({.hash_megabytes = 1});
  Game game(parse_fen("B:WK32:BK1,K2"));
  const BestLine solution = solve_problem(engine, game.position(), {.depth = 2}).value();
  EXPECT_TRUE(is_decisive(solution.score) && solution.score > 0);
  for (const Move move : solution.line) game.play(move);
  EXPECT_EQ(game.ending().value().result, Result::black_wins);
}

}  // namespace
}  // namespace damier::analysis
