// However a search ends, its last report is whole and true.
#include <algorithm>
#include <map>
#include <set>

#include "engine/engine.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/search/mate_search.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

// The latest line of each rank, as a GUI shows them.
struct Shown {
  SearchResult result;
  std::vector<SearchInfo> lines;
};

Shown shown_by(Engine& engine, const Game& game, const Limits& limits, std::function<bool()> wants_stop = {}) {
  engine.new_game();
  engine.set_game(game);
  Shown shown;
  const auto show = [&](const SearchInfo& info) {
    shown.lines.resize(std::max<std::size_t>(shown.lines.size(), info.rank));
    shown.lines[info.rank - 1] = info;
  };
  shown.result = engine.search(limits, {.on_info = show, .wants_stop = std::move(wants_stop)});
  return shown;
}

void expect_whole(const Shown& shown, std::size_t count) {
  ASSERT_EQ(shown.lines.size(), count);
  std::set<std::string> moves;
  for (const SearchInfo& info : shown.lines) moves.insert(to_text(info.line.front()));
  EXPECT_EQ(moves.size(), count);
  EXPECT_TRUE(std::ranges::is_sorted(shown.lines, std::greater{}, &SearchInfo::score));
  EXPECT_EQ(shown.lines.front().line.front(), shown.result.best);
  EXPECT_EQ(shown.lines.front().score, shown.result.score);
  EXPECT_TRUE(std::ranges::equal(shown.lines, shown.result.lines, {}, &SearchInfo::line, &SearchInfo::line));
}

TEST(LastReport, HasEveryLineOfOneDepthWhereverTheSearchStops) {
  Engine engine({.hash_megabytes = 1, .multi_pv = 3});
  for (std::uint64_t nodes = 1; nodes < 40'000; nodes += 1 + nodes / 5) {
    SCOPED_TRACE(nodes);
    const Shown shown = shown_by(engine, game_of("", "11-15 23-19"), {.nodes = nodes});
    expect_whole(shown, 3);
    EXPECT_EQ(shown.lines.at(0).depth, shown.lines.at(2).depth);
    EXPECT_EQ(shown.lines.at(2).nodes, shown.result.nodes);
  }
}

TEST(LastReport, ComesEvenIfTheSearchIsStoppedAtOnce) {
  const std::vector<std::pair<Options, std::size_t>> players{{{.hash_megabytes = 1, .multi_pv = 2}, 2},
                                                             {{.hash_megabytes = 1, .level = 5}, 1},
                                                             {{.hash_megabytes = 1, .search = "paper"}, 1}};
  for (const auto& [options, lines] : players) {
    Engine engine(options);
    for (const char* fen : {"", "B:WK25,K26,K27,K28:BK5,K6,K7,K8,K13,K14,K15,K16", "B:WK28,K32:BK10,K11"}) {
      SCOPED_TRACE(fen);
      expect_whole(shown_by(engine, game_of(fen), {.nodes = 1}), lines);
      expect_whole(shown_by(engine, game_of(fen), {.nodes = 1, .mate = 3}), lines);
      expect_whole(shown_by(engine, game_of(fen), {.move_time = Milliseconds(0)}), lines);
      expect_whole(shown_by(engine, game_of(fen), {}, [] { return true; }), lines);
    }
  }
}

// By the rules alone: whether the game ends within that many plies, won by the side that makes the last of them.
class PlainMates {
 public:
  bool ends_within(const Position& position, int plies) {
    const MoveList moves = legal_moves(position);
    if (moves.empty() || plies == 0) return moves.empty() && plies % 2 == 0;
    const std::pair key(position.hash(), plies);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const auto ends = [&](Move move) { return ends_within(position.after(move), plies - 1); };
    return known_[key] = plies % 2 == 1 ? std::ranges::any_of(moves, ends) : std::ranges::all_of(moves, ends);
  }
  bool ends_in(const Position& position, int plies) {
    return ends_within(position, plies) && (plies < 2 || !ends_within(position, plies - 2));
  }

 private:
  std::map<std::pair<std::uint64_t, int>, bool> known_;
};

const char* const kMateInSix = "B:W20,24:BK25,K14,K10";

TEST(ShortMate, OfUpToEightMovesIsTheQuickest) {
  ASSERT_TRUE(PlainMates().ends_in(parse_fen(kMateInSix), 11));
  Engine engine({.hash_megabytes = 1});
  for (const std::uint64_t nodes : {30'000, 60'000, 90'000}) {
    const Shown shown = shown_by(engine, game_of(kMateInSix), {.nodes = nodes});
    expect_whole(shown, 1);
    EXPECT_TRUE(is_decisive(shown.result.score));
    EXPECT_TRUE(shown.result.score == win_in(11) || shown.result.score < win_in(15)) << shown.result.score;
    EXPECT_LE(shown.result.nodes, nodes);
  }
  const Shown shown = shown_by(engine, game_of(kMateInSix), {.nodes = 1'000'000});
  EXPECT_EQ(shown.result.score, win_in(11));
  EXPECT_TRUE(game_of(kMateInSix, to_text(shown.lines.at(0).line)).ending());
}

TEST(ShortMate, FoundAtFullWidthTakesTheFirstOfTheLines) {
  Engine engine({.hash_megabytes = 1, .multi_pv = 64});
  const Shown shown = shown_by(engine, game_of(kMateInSix), {.mate = 6});
  expect_whole(shown, legal_moves(parse_fen(kMateInSix)).size());
  EXPECT_EQ(shown.result.score, win_in(11));
}

TEST(ShortMate, IsExactInEveryLineOfRandomEndings) {
  Random random(7);
  int wins = 0, losses = 0;
  for (const Options& options :
       {Options{.hash_megabytes = 1}, {.hash_megabytes = 1, .multi_pv = 3, .endgame_pieces = 0}}) {
    Engine engine(options);
    for (int count = 0; count < 60; ++count) {
      std::vector<Square> squares;
      for (const Square square : kAllSquares - crowning_row(Colour::white)) squares.push_back(square);
      random.shuffle(squares);
      const Squares kings = Squares(squares[0]) | Squares(squares[1]), men = Squares(squares[2]);
      const Position position = Position::of(kings, men, kings, count % 2 == 0 ? Colour::black : Colour::white);
      if (!can_move(position)) continue;
      SCOPED_TRACE(to_fen(position));
      const Shown shown = shown_by(engine, Game(position), {.nodes = std::uint64_t{100} << random.below(8)});
      expect_whole(shown, std::min<std::size_t>(options.multi_pv, legal_moves(position).size()));
      PlainMates plain;
      for (const SearchInfo& info : shown.lines) {
        if (!is_short_mate(info.score)) continue;
        ++(info.score > 0 ? wins : losses);
        EXPECT_TRUE(plain.ends_in(position.after(info.line.front()), plies_to_end(info.score) - 1));
        EXPECT_TRUE(info.rank > 1 || plain.ends_in(position, plies_to_end(info.score)));
      }
    }
  }
  EXPECT_GT(wins, 20);
  EXPECT_GT(losses, 20);
}

}  // namespace
}  // namespace damier
