#include "engine/search/tree_search.hpp"

#include <algorithm>
#include <cmath>

namespace damier {
namespace {

constexpr std::uint64_t kNodesBetweenChecks = 256;
constexpr int kFirstAspirationDepth = 4;
constexpr std::uint64_t kLargestScoreCache = 512 << 10, kAllScoreCaches = 16 << 20;  // In bytes.

const auto kLogarithms = [] {
  std::array<float, 2 * kMaxPlies> logarithms{};
  for (std::size_t number = 1; number < logarithms.size(); ++number)
    logarithms[number] = std::log(static_cast<float>(number));
  return logarithms;
}();

// A win counts its plies from the root in the search, and from its own position in the table.
Score to_table(Score score, int ply) { return is_decisive(score) ? score + (score > 0 ? ply : -ply) : score; }
Score from_table(Score score, int ply) { return to_table(score, -ply); }

// Whether a finding, whose score counts from the root, makes a search with a null window below beta needless.
bool settles(const TTEntry& finding, Score score, int depth, int king_steps, Score beta,
             const SearchParameters& tuning) {
  // The table knows nothing of the count of king steps, so a finding holds only if the count cannot have run out.
  const int plies_ahead = is_decisive(finding.score) ? plies_to_decision(finding.score) : depth;
  if (king_steps + plies_ahead >= kKingStepsToDraw) return false;
  const int plies_short = std::max(depth - finding.depth, 0);
  if (plies_short > (is_decisive(score) || is_decisive(beta) ? 0 : tuning.hearsay_plies)) return false;
  const Score margin = plies_short * tuning.hearsay_margin;
  return (finding.bound != Bound::upper && score >= beta + margin) ||
         (finding.bound != Bound::lower && score < beta - margin);
}

// Whether the network's own score of a position could change how it is searched.
bool heeds_standing(const SearchParameters& tuning, int depth) {
  return depth <= tuning.standing_depth || depth >= tuning.probe_depth || tuning.reduces_hopeless();
}

}  // namespace

TreeSearch::TreeSearch(const PackedNetwork& network, TranspositionTable& table, const SearchParameters& tuning,
                       int threads)
    : scores_(network, std::min({table.bytes(), kLargestScoreCache, kAllScoreCaches / threads})),
      table_(table),
      tuning_(tuning) {}

// False once the search has to stop.
[[gnu::always_inline]] inline bool TreeSearch::count_node(int ply) {
  const std::uint64_t count = nodes();
  stopped_ =
      stopped_ || count >= max_nodes_ || (count % kNodesBetweenChecks == kNodesBetweenChecks - 1 && must_stop_());
  if (stopped_) return false;
  nodes_.store(count + 1, std::memory_order_relaxed);
  seldepth_ = std::max(seldepth_, ply);
  return true;
}

void TreeSearch::begin(const Game& game, std::uint64_t max_nodes, const EndgameTables* endgames) {
  probe_.begin(endgames);
  root_ = std::min(game.king_steps(), kKingStepsToDraw);
  int king_steps = 0;
  for (const Position& position : game.positions().last(root_ + 1)) {
    visits_[king_steps] = {position, position.hash(), king_steps};
    ++king_steps;
  }
  max_nodes_ = max_nodes;
  nodes_ = 0;
  seldepth_ = 0;
  stopped_ = false;
}

// A narrow window around the last depth's score is cheaper, and is widened until the score falls within it.
void TreeSearch::search_root(std::span<RootMove> moves, int depth) {
  const Score expected = moves.front().score;
  const bool aspires = depth >= kFirstAspirationDepth && !is_decisive(expected);
  Score width = aspires ? tuning_.aspiration_window : 2 * kInfinite;
  Score alpha = std::max(expected - width, -kInfinite), beta = std::min(expected + width, kInfinite);
  for (;;) {
    const Score score = search_root(moves, depth, alpha, beta);
    if (stopped_ || (score > alpha && score < beta)) return;
    width *= 2;
    if (score <= alpha) alpha = is_decisive(score) ? -kInfinite : std::max(score - width, -kInfinite);
    if (score >= beta) beta = is_decisive(score) ? kInfinite : std::min(score + width, kInfinite);
  }
}

Score TreeSearch::search_root(std::span<RootMove> moves, int depth, Score alpha, Score beta) {
  Score best = -kInfinite;
  for (auto next = moves.begin(); next != moves.end() && best < beta; ++next) {
    const auto place = static_cast<int>(next - moves.begin());
    const int reduction = reduction_for(visit(0).position, next->move, place, depth, -tuning_.principal_relief);
    const Score score = search_move(next->move, place == 0, 0, depth - 1, reduction, alpha, beta);
    if (stopped_) break;
    best = std::max(best, score);
    if (score <= alpha) continue;
    next->score = alpha = score;
    extend_line(0, next->move);
    next->line.assign(lines_[0].moves.begin(), lines_[0].moves.begin() + lines_[0].length);
    std::rotate(moves.begin(), next, next + 1);
  }
  return best;
}

// After the first move the others need only be shown to be no better, which a null window does cheaply. One that
// surprises gets its full depth back, and then the whole window.
[[gnu::always_inline]] inline Score TreeSearch::search_move(Move move, bool first, int ply, int depth, int reduction,
                                                            Score alpha, Score beta) {
  const Visit& here = visit(ply);
  const Position next = here.position.after(move);
  visits_[root_ + ply + 1] = {next, next.hash(), here.position.is_king_step(move) ? here.king_steps + 1 : 0};
  scores_.prefetch(visit(ply + 1).hash);
  if (depth > reduction) table_.prefetch(visit(ply + 1).hash);
  if (reduction > 0) {
    const Score score = -search(ply + 1, depth - reduction, -alpha - 1, -alpha);
    if (score <= alpha) return score;
  }
  if (!first && beta - alpha > 1) {
    const Score score = -search(ply + 1, depth, -alpha - 1, -alpha);
    if (score <= alpha || score >= beta) return score;
  }
  return -search(ply + 1, depth, -beta, -alpha);
}

Score TreeSearch::search(int ply, int depth, Score alpha, Score beta) {
  const auto& [position, hash, king_steps] = visit(ply);
  lines_[ply].length = 0;
  if (!count_node(ply)) return kDraw;

  // The end of the game. A loss comes before a draw.
  const Squares jumping = jumpers(position);
  if (jumping.none() && steppers(position).none()) return loss_in(ply);
  if (is_drawn(ply)) return kDraw;
  if (const std::optional<Score> known = probe_.score(position, king_steps, ply))
    return search_past_tables(*known, jumping, ply, depth, alpha, beta);
  return search_open_game(jumping, ply, depth, alpha, beta);
}

// The tables say who wins, but not how soon. Only where that would matter is the search asked for the game's end.
Score TreeSearch::search_past_tables(Score known, Squares jumping, int ply, int depth, Score alpha, Score beta) {
  if (known > kDraw && known < beta)
    return std::max(known, search_open_game(jumping, ply, depth, std::max(alpha, known), beta));
  if (known < kDraw && known > alpha)
    return std::min(known, search_open_game(jumping, ply, depth, alpha, std::min(beta, known)));
  return known;
}

[[gnu::always_inline]] inline Score TreeSearch::search_open_game(Squares jumping, int ply, int depth, Score alpha,
                                                                 Score beta) {
  // Captures are played out beyond the horizon.
  const auto& [position, hash, king_steps] = visit(ply);
  if ((depth <= 0 && jumping.none()) || ply == kMaxPlies) return scores_.score(position, hash);

  MoveList moves;
  if (jumping.any()) {
    add_jumps(moves, position, jumping);
    if (moves.size() == 1) return search_only_move(moves[0], ply, depth, alpha, beta);
  }
  return search_moves(moves, ply, depth, alpha, beta);
}

// It costs no depth on the principal line, where the window is open.
Score TreeSearch::search_only_move(Move move, int ply, int depth, Score alpha, Score beta) {
  if (beta - alpha == 1) return search_move(move, true, ply, depth - 1, 0, alpha, beta);
  const Score score = search_move(move, true, ply, depth - 1 + tuning_.forced_extension, 0, alpha, beta);
  extend_line(ply, move);
  return score;
}

// `moves` holds the jumps, if there are any. Steps are listed only once it is clear that they are needed.
[[gnu::always_inline]] inline Score TreeSearch::search_moves(MoveList& moves, int ply, int depth, Score alpha,
                                                             Score beta) {
  const auto& [position, hash, king_steps] = visit(ply);
  const bool on_principal_line = beta - alpha > 1;

  // No win from here can be quicker than one that is already known.
  alpha = std::max(alpha, loss_in(ply));
  beta = std::min(beta, win_in(ply + 1));
  if (alpha >= beta) return alpha;

  std::optional<TTEntry> finding = depth > 0 ? table_.find(hash) : std::nullopt;
  const bool is_stranger = !finding || finding->best == 0;
  if (is_stranger && depth >= tuning_.stranger_depth && !is_decisive(alpha)) --depth;
  if (finding && !on_principal_line) {
    const Score score = from_table(finding->score, ply);
    if (settles(*finding, score, depth, king_steps, beta, tuning_)) return score;
  }

  int extra_reduction = on_principal_line ? -tuning_.principal_relief : 0;
  if (moves.empty() && !on_principal_line && heeds_standing(tuning_, depth) && !is_decisive(beta) &&
      !must_capture(position.passed())) {
    const Score standing = scores_.score(position, hash);
    if (const std::optional<Score> enough = shortcut(standing, ply, depth, beta)) return *enough;
    if (standing + tuning_.hopeless_margin <= alpha) extra_reduction += tuning_.hopeless_reduction;
    if (!finding && depth >= tuning_.probe_depth) finding = table_.find(hash);
  }

  if (moves.empty()) add_steps(moves, position);
  MovePicker picker(moves, position, order_, finding ? finding->best : 0);
  TTEntry best{-kInfinite, Bound::upper, depth, 0};
  for (int place = 0; place < std::ssize(moves); ++place) {
    const Move move = picker.next();
    const int reduction = is_decisive(alpha) ? 0 : reduction_for(position, move, place, depth, extra_reduction);
    const Score score = search_move(move, place == 0, ply, depth - 1, reduction, alpha, beta);
    if (stopped_) return kDraw;
    best.score = std::max(best.score, score);
    if (score <= alpha) continue;
    alpha = score;
    best.best = key_of(move);
    best.bound = score >= beta ? Bound::lower : Bound::exact;
    if (on_principal_line) extend_line(ply, move);
    if (score < beta) continue;
    if (depth > 0) order_.reward(position, picker.picked(), tuning_.history_bonus * depth);
    break;
  }

  if (depth > 0) table_.store(hash, {to_table(best.score, ply), best.bound, best.depth, best.best});
  return best.score;
}

// A score of at least beta for a quiet position, if it is so good that a full search would hardly say otherwise.
std::optional<Score> TreeSearch::shortcut(Score standing, int ply, int depth, Score beta) {
  const Score margin = tuning_.standing_margin + tuning_.standing_margin_a_ply * depth;
  if (depth <= tuning_.standing_depth && standing - margin >= beta) return (standing + beta) / 2;
  if (depth < tuning_.probe_depth || standing < beta) return std::nullopt;
  const Score raised = beta + std::max(0, tuning_.probe_margin + tuning_.probe_margin_a_ply * depth);
  const Score score = search(ply, depth * tuning_.probe_percent / 100, raised - 1, raised);
  if (score < raised) return std::nullopt;
  return is_decisive(score) ? score : score - (raised - beta);
}

// The plies to take off the step at that place in the order. `extra` counts hundredths of a ply.
[[gnu::always_inline]] inline int TreeSearch::reduction_for(const Position& position, Move move, int place, int depth,
                                                            int extra) const {
  if (place == 0 || depth < 2 || move.is_jump()) return 0;
  const float growth = kLogarithms[depth] * kLogarithms[place + 1] * static_cast<float>(tuning_.reduction_growth);
  const int relief = tuning_.history_relief * order_.history(position, move) / History::kHistoryLimit;
  return std::clamp((tuning_.reduction + static_cast<int>(growth) + extra - relief) / 100, 0, depth - 1);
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
