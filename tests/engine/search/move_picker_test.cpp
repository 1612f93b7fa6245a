#include "engine/search/move_picker.hpp"

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/rules/legal_moves.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

std::vector<std::string> in_order(const Position& position, const History& history, MoveKey tt_move) {
  const MoveList moves = legal_moves(position);
  MovePicker picker(moves, position, history, tt_move);
  std::vector<std::string> texts(moves.size());
  for (std::string& text : texts) text = to_text(picker.next());
  return texts;
}

TEST(MovePicker, GivesEveryMoveOnceWhateverTheTableSays) {
  const History history;
  for (const Position& position : played_positions(200, Random(3))) {
    std::vector<std::string> legal;
    std::vector<MoveKey> hints{0, 1023};  // None, and one that another position left.
    for (const Move move : legal_moves(position)) {
      legal.push_back(to_text(move));
      hints.push_back(key_of(move));
    }
    for (const MoveKey hint : hints)
      ASSERT_THAT(in_order(position, history, hint), testing::UnorderedElementsAreArray(legal)) << to_fen(position);
  }
}

TEST(MovePicker, GivesTheTablesMoveThenWhatRefutedAndLastWhatFailed) {
  const Position start = Position::start();
  History history;
  history.reward(start, std::array{parse_move(start, "12-16"), parse_move(start, "10-14")}, 500);
  const std::vector<std::string> moves = in_order(start, history, key_of(parse_move(start, "9-13")));
  EXPECT_EQ(moves[0], "9-13");
  EXPECT_EQ(moves[1], "10-14");
  EXPECT_EQ(moves.back(), "12-16");
}

TEST(MovePicker, GivesTheLargerCaptureFirstWhateverTheHistory) {
  const Position position = parse_fen("B:W14,16,22:B9,12");
  History history;
  for (int time = 0; time < 100; ++time)
    history.reward(position, std::array{parse_move(position, "9x18x25"), parse_move(position, "12x19")}, 10000);
  EXPECT_THAT(in_order(position, history, 0), testing::ElementsAre("9x18x25", "12x19"));
}

TEST(History, CreditsAMoveMostAmongTheSamePieces) {
  const Position learned = parse_fen("B:W19,32:B11"), alike = parse_fen("B:W19,29:B11"), bare = parse_fen("B:W32:B11");
  const Move move = parse_move(learned, "11-15");
  History history;
  history.reward(learned, std::array{move}, 900);
  EXPECT_EQ(history.history(alike, move), 900);
  EXPECT_EQ(history.history(bare, move), 300);
}

TEST(History, KeepsItsRecordsWithinTheirLimit) {
  const Position start = Position::start();
  const std::array tried{parse_move(start, "12-16"), parse_move(start, "10-14")};
  History history;
  for (int time = 0; time < 1000; ++time) history.reward(start, tried, 50000);
  EXPECT_EQ(history.history(start, tried[0]), -History::kHistoryLimit);
  EXPECT_EQ(history.history(start, tried[1]), History::kHistoryLimit);
}

}  // namespace
}  // namespace damier
