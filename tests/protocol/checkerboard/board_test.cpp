#include "protocol/checkerboard/conversions.hpp"

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/support/fixtures.hpp"

namespace damier::checkerboard {
namespace {

TEST(PluginBoard, NumbersItsCellsFromBlacksSingleCorner) {
  for (const Square square : kAllSquares) {
    const Cell cell = cell_of(square);
    EXPECT_EQ((cell.x + cell.y) % 2, 0);
    EXPECT_EQ(4 * (cell.y + 1) - cell.x / 2, number(square));
  }
}

TEST(PluginBoard, HoldsEachPiecesCodeAndLeavesTheLightCellsAlone) {
  Board board;
  for (auto& column : board) column.fill(16);
  const Position position = parse_fen("W:WK4,32:B1,K29");
  write_board(board, position);
  EXPECT_THAT((std::array{board[0][0], board[1][7], board[6][0], board[7][7], board[1][1], board[0][1]}),
              ElementsAre(9, 5, 6, 10, 0, 16));
  EXPECT_EQ(read_board(board, 1), position);
}

TEST(PluginBoard, IsRefusedWithTheCause) {
  Board board{};
  EXPECT_EQ(error_of([&] { (void)read_board(board, 0); }), "the colour to move is 1 or 2, not 0");
  board[0][0] = 7;
  EXPECT_EQ(error_of([&] { (void)read_board(board, 1); }), "square 4 holds 7, which is no piece's code");
  for (auto& column : board) column.fill(10);
  EXPECT_THAT(error_of([&] { (void)read_board(board, 1); }), HasSubstr("Black has 32 pieces"));
}

TEST(PluginMove, RecordsThePathTheCapturesAndTheCrowning) {
  const Position position = parse_fen("B:WK18,26:B15");
  const MoveRecord record = record_of(position, parse_move(position, "15x22x31"));
  EXPECT_THAT((std::array{record.jumps, record.old_piece, record.new_piece}), ElementsAre(2, 6, 10));
  EXPECT_THAT((std::array{record.from, record.path[1], record.path[2], record.to}),
              ElementsAre(Cell{3, 3}, Cell{5, 5}, Cell{3, 7}, Cell{3, 7}));
  EXPECT_THAT((std::array{record.captured[0], record.captured[1]}), ElementsAre(Cell{4, 4}, Cell{4, 6}));
  EXPECT_THAT((std::array{record.captured_pieces[0], record.captured_pieces[1]}), ElementsAre(9, 5));
}

TEST(PluginMove, IsFoundAgainFromTheBoardThatItLeaves) {
  for (const Position& position : strewn_positions(300, Random(2))) {
    Board board{};
    write_board(board, position);
    ASSERT_EQ(move_leading_to(position, board), std::nullopt);
    for (const Move move : legal_moves(position)) {
      write_board(board, position.after(move));
      ASSERT_TRUE(move_leading_to(position, board).value().same_effect(move));
    }
  }
}

TEST(PluginHistory, StartsAfterTheLastMoveThatCannotBeTakenBack) {
  const Game game = game_of("B:WK5,30:BK18,17", "17-21 5-1 18-14");
  EXPECT_EQ(history_text(game), "W:WK5,30:BK18,21 5-1 18-14");
  EXPECT_EQ(read_history(history_text(game) + " ").position(), game.position());
  EXPECT_THAT(error_of([] { (void)read_history(""); }), HasSubstr("starts with a FEN"));
}

}  // namespace
}  // namespace damier::checkerboard
