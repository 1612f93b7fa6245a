#include "engine/search/full_search.hpp"

#include <algorithm>
#include <set>

#include "engine/network/network_file.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

const SearchParameters kExhaustive = SearchParameters::parse(
    "standing-depth=0,probe-depth=1000,reduction=-1000,reduction-growth=0,stranger-depth=1000,forced-extension=0,"
    "hearsay-plies=0");

struct Searched {
  SearchResult verdict;
  std::vector<SearchInfo> reports;
};

struct Setup {
  Limits limits;
  int lines = 1, threads = 1;
  SearchParameters tuning;
  Network network = PaperNetwork{};  // It only counts pieces, a king as two men.
};

Searched search(const Game& game, const Setup& setup) {
  const PackedNetwork network(setup.network);
  TranspositionTable table(1);
  Searched searched;
  const Observer observer{.on_info = [&](const SearchInfo& report) { searched.reports.push_back(report); }};
  TimeManager time(budget_for(setup.limits, {}), observer);
  searched.verdict = FullSearch(network, table, setup.threads, nullptr, setup.tuning)
                         .run(game, legal_moves(game.position()), setup.limits, setup.lines, time, observer);
  return searched;
}

// The full search's tree, walked whole.
Score plain_value(const Position& position, Evaluator& evaluator, int depth, int ply) {
  const MoveList moves = legal_moves(position);
  if (moves.empty()) return loss_in(ply);
  if (depth <= 0 && !must_capture(position)) return evaluator.score(position);
  Score best = -kInfinite;
  for (const Move move : moves)
    best = std::max(best, -plain_value(position.after(move), evaluator, depth - 1, ply + 1));
  return best;
}

TEST(FullSearch, WithoutItsShortcutsGivesTheValueOfMinimax) {
  const Network network = random_paper_network(0.4, 2, Random(1));
  const PackedNetwork packed(network);
  Evaluator evaluator(packed);
  int compared = 0;
  for (const Position& position : played_positions(150, Random(2))) {
    if (position.kings.any() || !can_move(position)) continue;  // Kings could repeat a position.
    ++compared;
    ASSERT_EQ(search(Game(position), {{.depth = 3}, 1, 1, kExhaustive, network}).verdict.score,
              plain_value(position, evaluator, 3, 0))
        << to_fen(position);
  }
  EXPECT_GT(compared, 30);
}

TEST(FullSearch, FindsATwoForOneShotAndCountsThePliesToTheEnd) {
  // 14-17 forces 21x14, and 9x18x27 takes the rest.
  const Game game = game_of("B:W21,23:B5,9,14");
  const SearchResult verdict = search(game, {{.depth = 8}}).verdict;
  EXPECT_EQ(to_text(*verdict.best), "14-17");
  EXPECT_EQ(verdict.score, win_in(3));
  EXPECT_EQ(search(game_of("B:W21,23:B5,9,14", "14-17"), {{.depth = 8}}).verdict.score, loss_in(2));
}

TEST(FullSearch, DoesNotEvaluateWhileACaptureIsPending) {
  // Black takes one man and loses one, which a search of one ply sees only if it plays the captures out.
  EXPECT_EQ(search(game_of("B:W14,22,25,29:B9,1,2,3"), {{.depth = 1}}).verdict.score, 0);
}

TEST(FullSearch, TakesADrawByRepetitionWhenBehind) {
  const std::string round = "32-28 1-5 28-32 5-1 ";
  const SearchResult verdict = search(game_of("W:WK32,K31,K30:BK1", round + "32-28 1-5 28-32"), {{.depth = 4}}).verdict;
  EXPECT_EQ(to_text(*verdict.best), "5-1");
  EXPECT_EQ(verdict.score, kDraw);
  EXPECT_LT(search(game_of("W:WK32,K31,K30:BK1", "32-28 1-5 28-32"), {{.depth = 4}}).verdict.score, -300);
}

TEST(FullSearch, ReportsSeveralLegalLinesBestFirst) {
  const Searched searched = search(Game(), {{.depth = 7}, 3, 1, {}, default_network().network});
  const std::span<const SearchInfo> last = std::span(searched.reports).last(3);
  std::set<std::string> first_moves;
  for (const SearchInfo& report : last) {
    EXPECT_EQ(report.depth, 7);
    first_moves.insert(to_text(report.line.front()));
    EXPECT_EQ(error_of([&] { (void)game_of("", to_text(report.line)); }), "no error");
  }
  EXPECT_EQ(first_moves.size(), 3U);
  EXPECT_TRUE(std::ranges::is_sorted(last, std::greater{}, &SearchInfo::score));
  EXPECT_EQ(searched.verdict.best, last.front().line.front());
}

TEST(FullSearch, KeepsToItsNodesAndAlwaysHasAMove) {
  for (const std::uint64_t nodes : {1, 10, 5000}) {
    const SearchResult verdict = search(Game(), {{.nodes = nodes}}).verdict;
    EXPECT_EQ(verdict.nodes, nodes);
    EXPECT_TRUE(legal_moves(Position::start()).contains(*verdict.best));
  }
}

TEST(FullSearch, ReachesADepthWithFarFewerNodesByItsShortcuts) {
  const auto nodes = [](const SearchParameters& tuning) {
    return search(Game(), {{.depth = 11}, 1, 1, tuning, default_network().network}).verdict.nodes;
  };
  EXPECT_LT(3 * nodes({}), nodes(kExhaustive));
}

TEST(FullSearchOnThreads, FindsTheSameWinAndALegalLine) {
  EXPECT_EQ(search(game_of("B:W21,23:B5,9,14"), {{.depth = 10}, 1, 3}).verdict.score, win_in(3));
  const Searched searched = search(Game(), {{.nodes = 50'000}, 2, 4, {}, default_network().network});
  EXPECT_EQ(error_of([&] { (void)game_of("", to_text(searched.reports.back().line)); }), "no error");
}

TEST(SearchParameters, IsReadBackAndRefusesWhatItDoesNotKnow) {
  EXPECT_EQ(SearchParameters::parse(kExhaustive.text()), kExhaustive);
  EXPECT_EQ(SearchParameters::parse(" reduction = 7 ").reduction, 7);
  EXPECT_THAT(error_of([] { (void)SearchParameters::parse("luck=1"); }), HasSubstr("luck"));
  EXPECT_THAT(error_of([] { (void)SearchParameters::parse("probe-percent=100"); }), HasSubstr("probe-percent"));
}

TEST(EvalCache, GivesTheNetworksScoreWhateverItHolds) {
  const PackedNetwork network(default_network().network);
  Evaluator evaluator(network);
  EvalCache cache(network, 1024);
  for (int round = 0; round < 2; ++round)
    for (const Position& position : played_positions(300, Random(3)))
      ASSERT_EQ(cache.score(position, position.hash()), evaluator.score(position)) << to_fen(position);
}

TEST(TranspositionTable, FindsWhatWasStoredUntilItIsCleared) {
  TranspositionTable table(Kilobytes{16});
  table.store(0x123456789abcdef, {-kWin + 5, Bound::upper, 9, 77});
  const TTEntry finding = *table.find(0x123456789abcdef);
  EXPECT_EQ(std::tuple(finding.score, finding.bound, finding.depth, finding.best),
            std::tuple(-kWin + 5, Bound::upper, 9, 77));
  EXPECT_FALSE(table.find(0x123456789abcdee));
  table.clear();
  EXPECT_FALSE(table.find(0x123456789abcdef));
}

TEST(TimeBudget, SavesMostOfTheIncrementWhenTheClockIsLow) {
  const Clock clock{Milliseconds(40), Milliseconds(5), {}};
  EXPECT_LT(budget_for({.clock = clock}, Milliseconds(10)).hard->count(), 1);
}

TEST(TimeBudget, NeverRunsAClockDown) {
  const Milliseconds overhead(10);
  for (const double increment : {0, 5, 1000})
    for (const std::optional<int> moves_to_go : {std::optional<int>(), std::optional(1), std::optional(40)})
      for (const double remaining : {-5, 0, 12, 500, 600'000}) {
        const TimeBudget budget =
            budget_for({.clock = Clock{Milliseconds(remaining), Milliseconds(increment), moves_to_go}}, overhead);
        EXPECT_LE(budget.hard->count(), std::max(0.0, remaining - overhead.count()));
        EXPECT_LE(*budget.soft, *budget.hard);
        EXPECT_EQ(budget.soft->count() > 0, remaining > 50 || (remaining > 10 && increment > 0));
      }
}

}  // namespace
}  // namespace damier
