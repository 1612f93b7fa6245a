#include "engine/search/full_search.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "engine/engine.hpp"
#include "engine/network/network_file.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

const std::string kNoReductions =
    "lmr-base=-1000,lmr-scale=0,iir-depth=1000,forced-extension=0,shot-share=0,tt-margin-depth=0";
const SearchParameters kExhaustive = SearchParameters::parse(kNoReductions + ",lazy-margin=30000,rfp-depth=-1");

struct Searched {
  SearchResult result;
  std::vector<SearchInfo> infos;
};

struct Setup {
  Limits limits;
  int lines = 1, threads = 1;
  SearchParameters parameters;
  Network network = PaperNetwork{};  // It only counts pieces, a king as two men.
};

Searched search(const Game& game, const Setup& setup) {
  const PackedNetwork network(setup.network);
  TranspositionTable table(1);
  Searched searched;
  const Observer observer{.on_info = [&](const SearchInfo& info) { searched.infos.push_back(info); }};
  TimeManager time(budget_for(setup.limits, {}), observer);
  searched.result = FullSearch(network, table, setup.threads, nullptr, setup.parameters)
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

// The share of played positions whose score at depth 3 is that of minimax.
double share_as_minimax(const Network& network, const SearchParameters& parameters) {
  const PackedNetwork packed(network);
  Evaluator evaluator(packed);
  TranspositionTable table(1);
  const Observer nobody;
  int compared = 0, equal = 0;
  for (const Position& position : played_positions(150, Random(2))) {
    if (position.kings.any() || !can_move(position)) continue;  // Kings could repeat a position.
    ++compared;
    table.clear();
    TimeManager time({}, nobody);
    const SearchResult result = FullSearch(packed, table, 1, nullptr, parameters)
                                    .run(Game(position), legal_moves(position), {.depth = 3}, 1, time, nobody);
    equal += result.score == plain_value(position, evaluator, 3, 0) ? 1 : 0;
  }
  EXPECT_GT(compared, 30);
  return static_cast<double>(equal) / compared;
}

TEST(FullSearch, WithoutReductionsGivesTheValueOfMinimax) {
  EXPECT_EQ(share_as_minimax(default_network().network, kExhaustive), 1);
  // The count of the pieces never stands in for a paper network.
  EXPECT_EQ(share_as_minimax(random_paper_network(0.4, 2, Random(1)),
                             SearchParameters::parse(kNoReductions + ",lazy-margin=0,rfp-margin=0,rfp-scale=0")),
            1);
}

TEST(FullSearch, SeldomErrsByItsLazyEvaluationAndFutilityPruning) {
  const auto share_with = [](const char* margins) {
    return share_as_minimax(default_network().network, SearchParameters::parse(kNoReductions + margins));
  };
  const double usual = share_with("");
  EXPECT_GT(usual, 0.9);
  EXPECT_LT(share_with(",tuple-margin=0,lazy-margin=0,rfp-margin=0,rfp-scale=0"), usual);
}

TEST(FullSearch, AsksTheNetworkAboutMenThatWereLostBeforeTheRoot) {
  // For this network every position is level, whatever the pieces.
  for (const char* fen : {"B:W29-32:B1,2", "B:W31,32:B1-4"}) {
    const Searched searched = search(game_of(fen), {{.depth = 4}, 1, 1, {}, StrongNetwork()});
    for (const SearchInfo& info : searched.infos) EXPECT_EQ(info.score, 0) << fen;
    const auto without_pruning = SearchParameters::parse("lazy-margin=30000,rfp-depth=-1");
    EXPECT_EQ(searched.result.nodes,
              search(game_of(fen), {{.depth = 4}, 1, 1, without_pruning, StrongNetwork()}).result.nodes);
  }
}

TEST(FullSearch, FindsATwoForOneShotAndCountsThePliesToTheEnd) {
  // 14-17 forces 21x14, and 9x18x27 takes the rest.
  const Game game = game_of("B:W21,23:B5,9,14");
  const SearchResult result = search(game, {{.depth = 8}}).result;
  EXPECT_EQ(to_text(*result.best), "14-17");
  EXPECT_EQ(result.score, win_in(3));
  EXPECT_EQ(search(game_of("B:W21,23:B5,9,14", "14-17"), {{.depth = 8}}).result.score, loss_in(2));
}

TEST(FullSearch, ReportsAWinThatIsTooLongToSearchAtFullWidth) {
  Engine engine({.hash_megabytes = 4});
  engine.set_game(game_of("B:WK28,K32:BK10,K11,K15"));
  const Score score = engine.search({.nodes = 3'000'000}).score;
  EXPECT_GE(score, kMinMateScore);
  EXPECT_GT(plies_to_end(score), 30);
}

// A composition from The Checker Maven: White gives away nine men, and takes all that is left in one jump.
constexpr const char* kStroke = "W:W9,11,14,15,18,19,23,K1,K2,K6:B3,5,12,17,20,25,26,28,K13,K27";

TEST(FullSearch, FindsALongShotThatItsReductionsHide) {
  const Network network = load_network_or_default("").network;
  const SearchResult found = search(game_of(kStroke), {.limits = {.nodes = 100'000}, .network = network}).result;
  EXPECT_EQ(to_text(*found.best), "14-10");
  EXPECT_EQ(found.score, win_in(19));
  const SearchParameters without = SearchParameters::parse("shot-share=0");
  EXPECT_FALSE(is_decisive(search(game_of(kStroke), {{.nodes = 100'000}, 1, 1, without, network}).result.score));
}

TEST(FullSearch, SeesALongShotComing) {
  const Game game = game_of("B:W9,11,14,15,18,19,23,K1,K2,K6:B3,5,12,17,20,21,26,28,K13,K27");
  const Move into_it = Move::step(square_numbered(21), square_numbered(25));
  Engine engine({.hash_megabytes = 1});
  engine.set_game(game);
  EXPECT_EQ(engine.search({.nodes = 300'000, .searchmoves = {into_it}}).score, loss_in(20));
}

TEST(FullSearch, DoesNotEvaluateWhileACaptureIsPending) {
  // Black takes one man and loses one, which a search of one ply sees only if it plays the captures out.
  EXPECT_EQ(search(game_of("B:W14,22,25,29:B9,1,2,3"), {{.depth = 1}}).result.score, 0);
}

TEST(FullSearch, TakesADrawByRepetitionWhenBehind) {
  const std::string round = "32-28 1-5 28-32 5-1 ";
  const SearchResult result = search(game_of("W:WK32,K31,K30:BK1", round + "32-28 1-5 28-32"), {{.depth = 4}}).result;
  EXPECT_EQ(to_text(*result.best), "5-1");
  EXPECT_EQ(result.score, kDraw);
  EXPECT_LT(search(game_of("W:WK32,K31,K30:BK1", "32-28 1-5 28-32"), {{.depth = 4}}).result.score, -300);
}

TEST(FullSearch, ReportsSeveralLegalLinesBestFirst) {
  const Searched searched = search(Game(), {{.depth = 7}, 3, 1, {}, default_network().network});
  const std::span<const SearchInfo> last = std::span(searched.infos).last(3);
  std::set<std::string> first_moves;
  for (const SearchInfo& info : last) {
    EXPECT_EQ(info.depth, 7);
    first_moves.insert(to_text(info.line.front()));
    EXPECT_EQ(error_of([&] { (void)game_of("", to_text(info.line)); }), "no error");
  }
  EXPECT_EQ(first_moves.size(), 3U);
  EXPECT_TRUE(std::ranges::is_sorted(last, std::greater{}, &SearchInfo::score));
  EXPECT_EQ(searched.result.best, last.front().line.front());
}

TEST(FullSearch, KeepsToItsNodesOnceTheFirstDepthIsDone) {
  EXPECT_EQ(search(Game(), {{.nodes = 5000}}).result.nodes, 5000);
  EXPECT_EQ(search(Game(), {{.nodes = 1}}).result.nodes, search(Game(), {{.depth = 1}}).result.nodes);
}

TEST(FullSearch, CutsOffADepthThatGoesFarPastASoftLimit) {
  // The exchanges of these kings make one depth take hundreds of nodes, after three for the one before.
  const Game game = game_of("B:WK10,K14,K7,K20,K11,K12,K25,K16,K5,K23,K30:BK2,K28,K31,K9,K21,K3,K29,K4,K8,K13");
  const auto nodes = [&](const Limits& limits) {
    return search(game, {limits, 1, 1, {}, default_network().network}).result.nodes;
  };
  const Limits limits = Limits::soft(4);
  EXPECT_GT(nodes({.soft_nodes = limits.soft_nodes}), limits.nodes);
  EXPECT_EQ(nodes(limits), limits.nodes);
}

TEST(FullSearch, ReachesADepthWithFarFewerNodesByItsReductions) {
  const auto nodes = [](const SearchParameters& parameters) {
    return search(Game(), {{.depth = 11}, 1, 1, parameters, default_network().network}).result.nodes;
  };
  EXPECT_LT(3 * nodes({}), nodes(kExhaustive));
}

TEST(FullSearchOnThreads, FindsTheSameWinAndALegalLine) {
  EXPECT_EQ(search(game_of("B:W21,23:B5,9,14"), {{.depth = 10}, 1, 3}).result.score, win_in(3));
  const Searched searched = search(Game(), {{.nodes = 50'000}, 2, 4, {}, default_network().network});
  EXPECT_EQ(error_of([&] { (void)game_of("", to_text(searched.infos.back().line)); }), "no error");
}

TEST(SearchParameters, IsReadBackAndRefusesWhatItDoesNotKnow) {
  EXPECT_EQ(SearchParameters::parse(kExhaustive.text()), kExhaustive);
  EXPECT_EQ(SearchParameters::parse(" lmr-base = 7 ").lmr_base, 7);
  EXPECT_THAT(error_of([] { (void)SearchParameters::parse("luck=1"); }), HasSubstr("luck"));
  EXPECT_THAT(error_of([] { (void)SearchParameters::parse("lmr-scale=301"); }), HasSubstr("lmr-scale"));
  EXPECT_THAT(error_of([] { (void)SearchParameters::parse("=1"); }), HasSubstr("no parameter"));
}

// A change that is meant to alter the search states its new signature here.
TEST(Bench, KeepsItsSignature) {
  for (const auto& [depth, signature] : {std::pair(kBenchDepth, "\n42031 nodes"), std::pair(16, "\n156363 nodes")}) {
    std::ostringstream out;
    run_bench({}, depth, out);
    EXPECT_THAT(out.str(), HasSubstr(signature));
  }
}

TEST(EvalCache, GivesTheNetworksScoreWhateverItHolds) {
  const PackedNetwork network(default_network().network);
  Evaluator evaluator(network);
  EvalCache cache(network, 1024);
  for (int round = 0; round < 2; ++round)
    for (const Position& position : played_positions(300, Random(3)))
      ASSERT_EQ(cache.score(position, position.hash()), evaluator.score(position)) << to_fen(position);
}

TEST(EvalCache, LeavesOutTheNTuplesOnlyBeyondTheWindow) {
  const PackedNetwork network(default_network().network);
  Evaluator evaluator(network);
  EvalCache cache(network, 1024);
  int rough = 0;
  for (const Position& position : played_positions(300, Random(3))) {
    const Score exact = evaluator.score(position);
    const Score beyond = cache.score(position, position.hash(), exact + 200, exact + 201);
    EXPECT_NEAR(beyond, exact, 100);
    rough += beyond != exact ? 1 : 0;
    ASSERT_EQ(cache.score(position, position.hash(), exact - 100, exact + 100), exact) << to_fen(position);
  }
  EXPECT_GT(rough, 100);
}

TEST(TranspositionTable, FindsWhatWasStoredUntilItIsCleared) {
  TranspositionTable table(Kilobytes{16});
  table.store(0x123456789abcdef, {-kWin + 5, Bound::upper, 9, 77});
  const TTEntry entry = *table.probe(0x123456789abcdef);
  EXPECT_EQ(std::tuple(entry.score, entry.bound, entry.depth, entry.best), std::tuple(-kWin + 5, Bound::upper, 9, 77));
  EXPECT_FALSE(table.probe(0x123456789abcdee));
  table.clear();
  EXPECT_FALSE(table.probe(0x123456789abcdef));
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
