#include "engine/search/full_search.hpp"

#include <algorithm>
#include <cassert>
#include <thread>
#include <utility>

#include "engine/search/mate_search.hpp"
#include "engine/search/shot_search.hpp"

namespace damier {
namespace {

constexpr int kDepthForOnlyMove = 4;               // Enough for a score to show.
constexpr std::uint64_t kMinNodesForShots = 4000;  // A shorter search could not follow one up.
constexpr double kTimeFactorIfBestMoveChanged = 1.5;

// Lazy SMP: every other helper thread keeps a ply ahead, so that the threads do not all do the same work.
void run_helper(TreeSearch& tree, std::vector<RootMove> moves, std::size_t helper) {
  const int stride = helper % 2 == 1 ? 2 : 1;
  for (int depth = stride; depth <= kMaxDepth && !tree.stopped(); depth += stride) tree.search_root(moves, depth);
}

// On a clock there is no use in searching on when there is no choice, or the end of the game is in sight.
bool is_settled(const Game& game, const Limits& limits, const RootMove& best, int depth) {
  if (counts_plies(best.score) && depth > plies_to_end(best.score)) return true;
  return depth >= kDepthForOnlyMove && limits.searchmoves.empty() && legal_moves(game.position()).size() == 1;
}

}  // namespace

FullSearch::FullSearch(const PackedNetwork& network, TranspositionTable& table, int threads,
                       const EndgameTables* endgames, const SearchParameters& parameters, ShortMates short_mates)
    : network_(network),
      table_(table),
      endgames_(endgames),
      short_mates_(short_mates),
      shot_share_(parameters.shot_share) {
  for (int thread = 0; thread < threads; ++thread)
    trees_.push_back(std::make_unique<TreeSearch>(network, table, parameters, threads));
}

SearchResult FullSearch::run(const Game& game, const MoveList& candidates, const Limits& limits, int lines,
                             TimeManager& time, const Observer& observer) {
  assert(!candidates.empty() && lines >= 1);
  const auto among = [&](const MoveList& moves, const Limits& its_limits, int its_lines, const Observer& its_observer,
                         const EndgameTables* tables) {
    return iterative_deepening(game, moves, its_limits, its_lines, time, its_observer, tables);
  };
  if (endgames_) {
    if (const auto result = search_with_tables(*endgames_, game, candidates, limits, lines, time, observer, among))
      return *result;
    if (const auto result = search_by_outcomes(*endgames_, game.position(), candidates, limits, lines, observer, among))
      return *result;
  }
  return among(candidates, limits, lines, observer, endgames_);
}

SearchResult FullSearch::iterative_deepening(const Game& game, const MoveList& candidates, const Limits& limits,
                                             int lines, TimeManager& time, const Observer& observer,
                                             const EndgameTables* endgames) {
  // Entries that measure a winner's progress are on another scale than the network's.
  const std::optional<Colour> winner = OutcomeProbe(endgames, game.position()).winner();
  if (std::exchange(progress_of_, winner) != winner) table_.clear();
  table_.begin_search();
  std::vector<RootMove> moves = root_moves(candidates);
  const std::span<RootMove> best_moves = std::span(moves).first(std::min<std::size_t>(lines, moves.size()));
  const std::uint64_t max_nodes = limits.nodes.value_or(UINT64_MAX);
  std::optional<MateSearch> proof;
  std::optional<ShotSearch> shots;
  const auto other_nodes = [&] { return (proof ? proof->nodes() : 0) + (shots ? shots->nodes() : 0); };
  const auto nodes = [&] { return total(&TreeSearch::nodes) + other_nodes(); };

  TreeSearch& tree = *trees_.front();
  tree.begin(game, endgames);
  std::vector<std::jthread> helpers;
  for (std::size_t helper = 1; helper < trees_.size(); ++helper) {
    TreeSearch& its_tree = *trees_[helper];
    its_tree.begin(game, endgames);
    helpers.emplace_back([&its_tree, moves, helper](const std::stop_token& stop) {
      its_tree.stop_when([stop] { return stop.stop_requested(); });
      run_helper(its_tree, moves, helper);
    });
  }

  // Before its lines are reported, a depth has its short mates proved.
  const auto prove = [&] {
    if (short_mates_ != ShortMates::proved || std::ranges::none_of(best_moves, is_short_mate, &RootMove::score)) return;
    if (!proof) proof.emplace(game, time);
    proof->allow_nodes(max_nodes - std::min(nodes(), max_nodes));
    proof->prove_distances(moves, best_moves.size());
  };
  // Between two depths, the best line is searched for shots, which the next depth then follows to their ends.
  const auto extend_shots = [&] {
    if (tree.nodes() < kMinNodesForShots || shot_share_ == 0 || winner) return;
    if (!shots) shots.emplace(network_, endgames);
    const std::uint64_t allowed =
        std::min(tree.nodes() * shot_share_ / 100, max_nodes - std::min(nodes() - shots->nodes(), max_nodes));
    const std::vector<std::uint64_t> shot =
        shots->find(game.position(), moves.front().pv, moves.front().score, allowed, [&] { return time.must_stop(); });
    if (!shot.empty()) tree.extend(shot);
  };
  const auto report = [&](int depth) {
    if (!observer.on_info) return;
    int rank = 0;
    for (const RootMove& root : best_moves)
      observer.on_info({.depth = depth,
                        .seldepth = tree.seldepth(),
                        .rank = ++rank,
                        .score = root.score,
                        .line = root.pv,
                        .nodes = nodes(),
                        .tb_hits = total(&TreeSearch::tb_hits),
                        .elapsed = time.elapsed()});
  };

  std::size_t proved = 0;  // The first lines, about which there is no more to learn.
  for (int depth = 1; depth <= limits.depth.value_or(kMaxDepth); ++depth) {
    if (depth == 2) tree.stop_when([&] { return time.must_stop() || nodes() >= max_nodes; });
    extend_shots();
    if (depth >= 2) tree.stop_at(max_nodes - std::min(other_nodes(), max_nodes));
    const std::vector<RootMove> before(best_moves.begin(), best_moves.end());
    for (std::size_t line = proved; line < best_moves.size() && !tree.stopped(); ++line)
      tree.search_root(std::span(moves).subspan(line), depth);
    const bool best_move_changed = moves.front().move != before.front().move;
    // An unfinished depth can show that a move is better than the best, but not the order of several.
    if (tree.stopped() && (!best_move_changed || best_moves.size() > 1)) {
      std::ranges::copy(before, best_moves.begin());
      report(depth - 1);  // Again, for the final counts.
      break;
    }
    std::ranges::stable_sort(best_moves, std::greater{}, &RootMove::score);
    prove();
    report(depth);
    while (proof && proved < best_moves.size() && is_short_mate(best_moves[proved].score)) ++proved;
    if (tree.stopped() || proved == best_moves.size() || (proof && proof->stopped())) break;
    if (nodes() >= std::min(max_nodes, limits.soft_nodes.value_or(max_nodes))) break;
    if (time.is_timed() && is_settled(game, limits, moves.front(), depth)) break;
    if (!time.may_deepen(best_move_changed ? kTimeFactorIfBestMoveChanged : 1)) break;
  }

  for (std::jthread& helper : helpers) helper.request_stop();
  helpers.clear();
  return SearchResult::of(moves.front().pv, moves.front().score, nodes());
}

std::uint64_t FullSearch::total(std::uint64_t (TreeSearch::*count)() const) const {
  std::uint64_t sum = 0;
  for (const auto& tree : trees_) sum += (*tree.*count)();
  return sum;
}

}  // namespace damier
