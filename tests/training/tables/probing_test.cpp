#include <map>

#include "engine/endgames/table_play.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/system.hpp"
#include "tests/support/fixtures.hpp"
#include "training/tables/random_ending.hpp"

namespace damier {
namespace {

// By trying every line: whether the side to move wins within that many plies.
bool wins_within(const Position& position, int plies) {
  return plies > 0 && std::ranges::any_of(legal_moves(position), [&](Move move) {
           const Position next = position.after(move);
           return std::ranges::all_of(legal_moves(next),
                                      [&](Move reply) { return wins_within(next.after(reply), plies - 2); });
         });
}

TEST(Probing, GivesEachPositionTheValueOfItsBestMove) {
  const EndgameTables tables;
  Random random(1);
  for (const Slice& slice : slices_up_to(kBuiltInPieces))
    for (int tried = 0; tried < 200; ++tried) {
      const Position position = random_ending(slice, random);
      TableValue best = TableValue::no_move();
      for (const Move move : legal_moves(position)) best = std::max(best, tables.value(position, move).value());
      ASSERT_EQ(tables.value(position), best) << to_fen(position);
    }
  EXPECT_THAT(tables.take_faults(), ElementsAre());
}

// Against a lone piece the first capture ends the game, so the distance is that to the end.
TEST(Probing, HasTheDistancesThatAFullSearchFinds) {
  const EndgameTables tables;
  Random random(2);
  int wins = 0;
  for (int tried = 0; tried < 150; ++tried) {
    const Position position = random_ending(Slice{.own_kings = 1, .other_kings = 1}, random);
    const TableValue value = tables.value(position).value();
    wins += value.outcome() == Outcome::win ? 1 : 0;
    for (const int plies : {1, 3, 5, 7})
      EXPECT_EQ(wins_within(position, plies), value >= TableValue(Outcome::win, plies)) << to_fen(position);
  }
  EXPECT_GT(wins, 20);
}

TEST(Probing, KnowsOnlyWhatItHasTablesFor) {
  const Position three_kings = parse_fen("B:WK1,K5:BK18,K23,K32"), six_men = parse_fen("B:W30,31,32:B1,2,3");
  EXPECT_EQ(EndgameTables().outcome(three_kings), Outcome::win);
  EXPECT_EQ(EndgameTables().outcome(six_men), std::nullopt);
  EXPECT_EQ(EndgameTables().outcome(Position::start()), std::nullopt);
  EXPECT_EQ(EndgameTables({.max_pieces = 4}).outcome(three_kings), std::nullopt);
  EXPECT_EQ(EndgameTables({.max_pieces = 0}).outcome(parse_fen("B:WK1:BK32")), std::nullopt);
}

TEST(ProbingThreads, AgreeThroughACacheThatIsTooSmall) {
  const EndgameTables roomy, cramped({.cache_megabytes = 1});
  parallel_for(4, 4, [&](std::size_t job, int) {
    Random random(job);
    for (int tried = 0; tried < 500; ++tried) {
      const Position position = random_ending(Slice{.own_kings = 3, .other_kings = 2}, random);
      EXPECT_EQ(cramped.value(position), roomy.value(position));
    }
  });
}

TEST(TablePlay, AdjudicatesForEitherColour) {
  const EndgameTables tables;
  EXPECT_EQ(result_by_tables(tables, game_of("W:WK15,20:B12,K28")), Result::white_wins);  // First Position.
  EXPECT_EQ(result_by_tables(tables, game_of("W:WK1:BK18,K23")), Result::black_wins);
  EXPECT_EQ(result_by_tables(tables, game_of("B:WK1:BK32")), Result::draw);
  EXPECT_EQ(result_by_tables(tables, game_of("B:W21-32:B")), Result::white_wins);
  EXPECT_EQ(result_by_tables(tables, Game()), std::nullopt);
}

TEST(TablePlay, TheLoserTakesAThirdOccurrenceAndTheWinnerAvoidsIt) {
  const EndgameTables tables;
  Game game = game_of("B:WK1:BK18,K23", "18-22 1-5 22-18 5-1 18-22 1-5");
  const Move back = parse_move(game.position(), "22-18");
  for (const RankedMove& ranked : rank_moves(tables, game, legal_moves(game.position())))
    EXPECT_EQ(ranked.worth.in_game.outcome(), ranked.move == back ? Outcome::draw : Outcome::win);
  EXPECT_EQ(result_by_tables(tables, game), Result::black_wins);

  game.play(back);
  EXPECT_EQ(to_text(rank_moves(tables, game, legal_moves(game.position())).at(0).move), "5-1");
  EXPECT_EQ(result_by_tables(tables, game), Result::draw);
}

TEST(TablePlay, TheLoserCountsOnPastItsOwnMansMove) {
  const EndgameTables tables;
  const Game game = game_of("B:WK10,K11:B1,K29");
  const std::vector<RankedMove> ranked = rank_moves(tables, game, legal_moves(game.position()));
  const Move of_man = parse_move(game.position(), "1-5");
  const int afterwards = tables.value(game.position().after(of_man)).value().distance();
  EXPECT_EQ(tables.value(game.position(), of_man), TableValue(Outcome::loss, 1));
  EXPECT_EQ(std::ranges::find(ranked, of_man, &RankedMove::move)->worth.in_game,
            TableValue(Outcome::loss, 1 + afterwards));
}

TEST(RandomEndings, FavourNoSliceAndNoSide) {
  Random random(3);
  std::map<std::string, int> seen;
  int black = 0;
  for (int made = 0; made < 3488; ++made) {
    const Position position = random_ending(2, random);
    EXPECT_EQ(parse_fen(to_fen(position)), position);
    ++seen[Slice::of(position).name()];
    black += position.side == Colour::black ? 1 : 0;
  }
  EXPECT_NEAR(seen["1k0m-1k0m"], 992, 80);
  EXPECT_NEAR(seen["0k1m-0k1m"], 760, 80);
  EXPECT_NEAR(black, 1744, 100);
}

}  // namespace
}  // namespace damier
