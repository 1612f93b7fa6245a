#include "engine/search/full/tree_search.hpp"

#include <algorithm>

namespace damier {
namespace {

constexpr std::uint64_t kNodesBetweenChecks = 256;

// A win counts its plies from the root in the search, and from its own position in the table.
Score to_table(Score score, int ply) { return is_decisive(score) ? score + (score > 0 ? ply : -ply) : score; }
Score from_table(Score score, int ply) { return to_table(score, -ply); }

// The table knows nothing of the count of king steps, so a finding holds only if the count cannot have run out.
bool settles(const Finding& finding, Score score, int depth, int king_steps, Score alpha, Score beta) {
  const int plies_ahead = is_decisive(finding.score) ? plies_to_decision(finding.score) : depth;
  if (finding.depth < depth || king_steps + plies_ahead >= kKingStepsToDraw) return false;
  return finding.bound == Bound::exact || (finding.bound == Bound::lower ? score >= beta : score <= alpha);
}

bool is_threatened(const Position& position) {
  return must_capture({position.other, position.own, position.kings, opponent(position.side)});
}

}  // namespace

void TreeSearch::begin(const Game& game, std::uint64_t most_nodes, const EndgameTables* endgames) {
  probe_.begin(endgames);
  root_ = std::min(game.king_steps(), kKingStepsToDraw);
  visits_.clear();
  for (const Position& position : game.positions().last(root_ + 1))
    visits_.push_back({position, position.hash(), static_cast<int>(visits_.size())});
  visits_.resize(visits_.size() + kMostPlies);
  most_nodes_ = most_nodes;
  nodes_ = 0;
  longest_line_ = 0;
  stopped_ = false;
}

void TreeSearch::search_root(std::span<RootMove> moves, int depth) {
  Score alpha = -kInfinite;
  for (auto next = moves.begin(); next != moves.end(); ++next) {
    const Score score = search_move(next->move, next == moves.begin(), 0, depth - 1, alpha, kInfinite);
    if (stopped_) return;
    next->score = score > alpha ? score : -kInfinite;
    if (score <= alpha) continue;
    alpha = score;
    extend_line(0, next->move);
    next->line.assign(lines_[0].moves.begin(), lines_[0].moves.begin() + lines_[0].length);
    std::rotate(moves.begin(), next, next + 1);
  }
}

// After the first move the others need only be shown to be no better, which a null window does cheaply.
Score TreeSearch::search_move(Move move, bool first, int ply, int depth, Score alpha, Score beta) {
  const Visit& here = visit(ply);
  const Position next = here.position.after(move);
  visits_[root_ + ply + 1] = {next, next.hash(), here.position.is_king_step(move) ? here.king_steps + 1 : 0};
  if (depth > 0) table_.prefetch(visit(ply + 1).hash);
  if (!first && beta - alpha > 1) {
    const Score score = -search(ply + 1, depth, -alpha - 1, -alpha);
    if (score <= alpha || score >= beta) return score;
  }
  return -search(ply + 1, depth, -beta, -alpha);
}

Score TreeSearch::search(int ply, int depth, Score alpha, Score beta) {
  const auto& [position, hash, king_steps] = visit(ply);
  const bool on_principal_line = beta - alpha > 1;
  lines_[ply].length = 0;
  if (!count_node(ply)) return kDraw;

  // The end of the game. A loss comes before a draw.
  const bool capturing = must_capture(position);
  if (!capturing && steppers(position).none()) return loss_in(ply);
  if (is_drawn(ply)) return kDraw;
  if (const std::optional<Score> known = probe_.score(position, king_steps, ply)) return *known;

  // The horizon. Captures are played out beyond it, and a threat of one gets one more ply to be answered.
  const bool is_quiet = !capturing && (depth < 0 || (depth == 0 && !is_threatened(position)));
  if (is_quiet || ply == kMostPlies) return evaluator_.score(position);

  // No win from here can be quicker than one that is already known.
  alpha = std::max(alpha, loss_in(ply));
  beta = std::min(beta, win_in(ply + 1));
  if (alpha >= beta) return alpha;

  const std::optional<Finding> finding = depth > 0 ? table_.find(hash) : std::nullopt;
  if (finding && !on_principal_line) {
    const Score score = from_table(finding->score, ply);
    if (settles(*finding, score, depth, king_steps, alpha, beta)) return score;
  }

  MoveList moves = legal_moves(position);
  order_.sort(moves, position, finding ? finding->best : 0, ply);
  // A capture that is the only move costs no depth.
  const int next_depth = capturing && moves.size() == 1 ? depth : depth - 1;

  Finding best{-kInfinite, Bound::upper, depth, 0};
  for (const Move& move : moves) {
    const Score score = search_move(move, &move == moves.begin(), ply, next_depth, alpha, beta);
    if (stopped_) return kDraw;
    best.score = std::max(best.score, score);
    if (score <= alpha) continue;
    alpha = score;
    best.best = key_of(move);
    best.bound = score >= beta ? Bound::lower : Bound::exact;
    if (on_principal_line) extend_line(ply, move);
    if (score < beta) continue;
    if (depth > 0) order_.reward(position, {moves.begin(), &move + 1}, depth, ply);
    break;
  }

  if (depth > 0) table_.store(hash, {to_table(best.score, ply), best.bound, best.depth, best.best});
  return best.score;
}

// False once the search has to stop.
bool TreeSearch::count_node(int ply) {
  const std::uint64_t count = nodes();
  stopped_ =
      stopped_ || count >= most_nodes_ || (count % kNodesBetweenChecks == kNodesBetweenChecks - 1 && must_stop_());
  if (stopped_) return false;
  nodes_.store(count + 1, std::memory_order_relaxed);
  longest_line_ = std::max(longest_line_, ply);
  return true;
}

// What was repeated once within the search can be repeated again, so it is a draw already. A position from the
// game has to have come twice before.
bool TreeSearch::is_drawn(int ply) const {
  const Visit& here = visit(ply);
  if (here.king_steps >= kKingStepsToDraw) return true;
  int occurrences = 1;
  for (int back = 4; back <= here.king_steps; back += 2)
    if (visit(ply - back).hash == here.hash && (back < ply || ++occurrences == kOccurrencesToDraw)) return true;
  return false;
}

void TreeSearch::extend_line(int ply, Move move) {
  Line& line = lines_[ply];
  const Line& rest = lines_[ply + 1];
  line.moves[0] = move;
  std::copy_n(rest.moves.begin(), rest.length, line.moves.begin() + 1);
  line.length = 1 + rest.length;
}

}  // namespace damier
