#include "engine/rules/legal_moves.hpp"

#include <set>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

// The plain twin: the rules on an 8x8 array, with no bit tricks. It lists "move -> position" texts.
class PlainBoard {
 public:
  explicit PlainBoard(const Position& position) : black_moves_(position.side == Colour::black) {
    for (int n = 1; n <= 32; ++n) {
      const Square square = square_numbered(n);
      const int y = (n - 1) / 4, x = 2 * ((n - 1) % 4) + (y % 2 == 0 ? 1 : 0);
      const int rank = position.kings.has(square) ? 2 : 1;
      cells_[y][x] = position.own.has(square) ? rank : position.other.has(square) ? -rank : 0;
    }
  }

  std::multiset<std::string> moves() {
    for (const int reach : {2, 1}) {
      for (int y = 0; y < 8; ++y)
        for (int x = 0; x < 8; ++x)
          if (cells_[y][x] > 0) go(y, x, reach, fmt::format("{}", number_at(y, x)));
      if (!found_.empty()) break;
    }
    return found_;
  }

 private:
  static int number_at(int y, int x) { return 4 * y + x / 2 + 1; }

  bool go(int y, int x, int reach, const std::string& text) {
    bool went = false;
    const auto before = cells_;
    for (const int dy : {-1, 1})
      for (const int dx : {-1, 1}) {
        const int to_y = y + reach * dy, to_x = x + reach * dx;
        if (cells_[y][x] == 1 && (dy == 1) != black_moves_) continue;
        if (to_y < 0 || to_y > 7 || to_x < 0 || to_x > 7 || cells_[to_y][to_x] != 0) continue;
        if (reach == 2 && cells_[y + dy][x + dx] >= 0) continue;
        went = true;
        if (reach == 2) cells_[y + dy][x + dx] = 0;
        std::swap(cells_[y][x], cells_[to_y][to_x]);
        const bool crowned = cells_[to_y][to_x] == 1 && to_y == (black_moves_ ? 7 : 0);
        if (crowned) cells_[to_y][to_x] = 2;
        const std::string longer = fmt::format("{}{}{}", text, reach == 2 ? 'x' : '-', number_at(to_y, to_x));
        if (reach == 1 || crowned || !go(to_y, to_x, 2, longer)) found_.insert(longer + " -> " + fen());
        cells_ = before;
      }
    return went;
  }

  std::string fen() const {
    std::array<std::vector<std::string>, 2> lists;
    for (int y = 0; y < 8; ++y)
      for (int x = 0; x < 8; ++x)
        if (const int cell = cells_[y][x]; cell != 0)
          lists[(cell > 0) == black_moves_ ? 1 : 0].push_back(
              fmt::format("{}{}", std::abs(cell) == 2 ? "K" : "", number_at(y, x)));
    return fmt::format("{}:W{}:B{}", black_moves_ ? "W" : "B", join(lists[0], ","), join(lists[1], ","));
  }

  std::array<std::array<int, 8>, 8> cells_{};  // The mover's man 1 and king 2; the other side's negative.
  bool black_moves_;
  std::multiset<std::string> found_;
};

constexpr std::uint64_t kMaxCountToCheck = 25'000'000;

TEST(LegalMoves, CountsFromTheStartAreThePublishedOnes) {
  for (const auto& row : rows_of(source_path("tests/data/perft-start.tsv")))
    EXPECT_EQ(perft(Position::start(), std::stoi(row[0])), std::stoull(row[1])) << "depth " << row[0];
}

TEST(LegalMoves, CountsInAwkwardPositionsAgreeWithOtherPrograms) {
  for (const auto& row : rows_of(source_path("tests/data/perft-positions.tsv"))) {
    if (std::stoull(row[3]) > kMaxCountToCheck) continue;
    EXPECT_EQ(perft(parse_fen(row[1]), std::stoi(row[2])), std::stoull(row[3])) << row[0] << " depth " << row[2];
  }
}

TEST(LegalMoves, AgreeWithAPlainBoard) {
  for (const auto& positions : {played_positions(2000, Random(1)), strewn_positions(4000, Random(2))})
    for (const Position& position : positions) {
      std::multiset<std::string> ours;
      for (const Move move : legal_moves(position)) ours.insert(to_text(move) + " -> " + to_fen(position.after(move)));
      ASSERT_EQ(ours, PlainBoard(position).moves()) << to_fen(position);
      ASSERT_EQ(can_move(position), !ours.empty());
    }
}

TEST(LegalMoves, AreTheSameWithTheBoardTurnedRound) {
  for (const Position& position : strewn_positions(300, Random(3)))
    ASSERT_EQ(perft(position, 3), perft(position.rotated(), 3)) << to_fen(position);
}

// A jumping piece stays on one of four alike lattices of eight squares, with nine squares to capture between them.
TEST(LegalMoves, JumpsAlwaysFitTheList) {
  const Squares lattice = parse_fen("B:W:BK1,K3,K10,K12,K17,K19,K26,K28").own;
  const Squares between = parse_fen("B:W:B6,7,8,14,15,16,22,23,24").own;
  std::size_t most = 0;
  for (std::uint32_t kings = lattice.bits(); kings != 0; kings = (kings - 1) & lattice.bits())
    for (std::uint32_t targets = between.bits(); targets != 0; targets = (targets - 1) & between.bits()) {
      const Position position{Squares(kings), Squares(targets), Squares(kings)};
      if (must_capture(position)) most = std::max(most, legal_moves(position).size());
    }
  EXPECT_GE(most, 11U);
  EXPECT_LE(4 * most, MoveList::kCapacity);
}

}  // namespace
}  // namespace damier
