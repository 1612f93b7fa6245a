#include "engine/search/tree_search.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace damier {
namespace {

constexpr std::uint64_t kNodesBetweenChecks = 256;
constexpr int kFirstAspirationDepth = 4;
// In bytes. A larger eval cache pushes the network out of the processor's, and costs more than it saves.
constexpr std::uint64_t kMaxEvalCache = 64 << 10, kAllEvalCaches = 16 << 20;

const auto kLogarithms = [] {
  std::array<float, 2 * kMaxPlies> logarithms{};
  for (std::size_t number = 1; number < logarithms.size(); ++number)
    logarithms[number] = std::log(static_cast<float>(number));
  return logarithms;
}();

// A win counts its plies from the root in the search, and from its own position in the table.
Score to_table(Score score, int ply) { return is_decisive(score) ? score + (score > 0 ? ply : -ply) : score; }
Score from_table(Score score, int ply) { return to_table(score, -ply); }

// Nothing is reduced once a short win is known, so that the quickest is found. For a longer one, or a win by the
// tables, such a search would not end, and the win would never be reported.
bool is_near_the_end(Score score) {
  constexpr int kMaxPliesAtFullWidth = 15;
  return plies_to_end(score) <= kMaxPliesAtFullWidth;
}

// The transposition table cut-off, for a null window below beta. An entry that is a little too shallow will do if it
// clears the window by a margin. `score` is the entry's, counted from the root.
[[gnu::always_inline]] inline bool is_tt_cutoff(const TTEntry& entry, Score score, int depth, int king_steps,
                                                Score beta, const SearchParameters& parameters) {
  // The table knows nothing of the count of king steps, so an entry holds only if the count cannot have run out.
  const int plies_ahead = is_decisive(entry.score) ? plies_to_decision(entry.score) : depth;
  if (king_steps + plies_ahead >= kKingStepsToDraw) return false;
  const int plies_short = std::max(depth - entry.depth, 0);
  if (plies_short > (is_decisive(score) || is_decisive(beta) ? 0 : parameters.tt_margin_depth)) return false;
  const Score margin = plies_short * parameters.tt_margin;
  return (entry.bound != Bound::upper && score >= beta + margin) ||
         (entry.bound != Bound::lower && score < beta - margin);
}

[[maybe_unused]] bool is_window(Score alpha, Score beta) {
  return -kInfinite <= alpha && alpha < beta && beta <= kInfinite;
}

[[gnu::always_inline]] inline Score material_score(const Position& position) {
  return 100 * surplus(position.own, position.other);
}

}  // namespace

std::vector<RootMove> root_moves(const MoveList& moves) {
  std::vector<RootMove> roots;
  roots.reserve(moves.size());
  for (const Move move : moves) roots.push_back({move, kDraw, {move}});
  return roots;
}

TreeSearch::TreeSearch(const PackedNetwork& network, TranspositionTable& table, const SearchParameters& parameters,
                       int threads)
    : eval_cache_(network, std::min({table.bytes(), kMaxEvalCache, kAllEvalCaches / threads})),
      table_(table),
      parameters_(parameters),
      trusts_material_(!network.is_paper()) {}

// False once the search has to stop.
[[gnu::always_inline]] inline bool TreeSearch::count_node(int ply) {
  const std::uint64_t count = nodes();
  if (count >= next_check_ && !may_go_on()) [[unlikely]]
    return false;
  nodes_.store(count + 1, std::memory_order_relaxed);
  seldepth_ = std::max(seldepth_, ply);
  return true;
}

[[gnu::noinline]] bool TreeSearch::may_go_on() {
  stopped_ = stopped_ || nodes() >= max_nodes_ || (must_stop_ && must_stop_());
  if (!stopped_) next_check_ = std::min(nodes() + kNodesBetweenChecks, max_nodes_);
  return !stopped_;
}

void TreeSearch::begin(const Game& game, const EndgameTables* endgames) {
  endgames_ = endgames;
  outcome_probe_ = OutcomeProbe(endgames, game.position());
  root_ = std::min(game.king_steps(), kKingStepsToDraw);
  int king_steps = 0;
  for (const Position& position : game.positions().last(root_ + 1)) {
    stack_[king_steps] = {position, position.hash(), king_steps};
    ++king_steps;
  }
  root_material_ = material_score(game.position());
  prunes_by_material_ = trusts_material_ && !outcome_probe_.winner();
  extended_.clear();
  must_stop_ = nullptr;
  max_nodes_ = UINT64_MAX;
  next_check_ = kNodesBetweenChecks - 1;
  nodes_ = tb_hits_ = 0;
  seldepth_ = 0;
  stopped_ = false;
}

void TreeSearch::stop_at(std::uint64_t max_nodes) {
  max_nodes_ = max_nodes;
  next_check_ = std::min(next_check_, max_nodes);
}

void TreeSearch::extend(std::span<const std::uint64_t> hashes) {
  extended_.resize(1 << kExtendedBits);
  for (const std::uint64_t hash : hashes) extended_[extended_place(hash)] = hash;
}

// Aspiration windows: a narrow one around the last depth's score is cheaper, and is widened until the score is inside.
void TreeSearch::search_root(std::span<RootMove> moves, int depth) {
  assert(!moves.empty() && depth >= 1 && depth <= kMaxDepth);
  const Score expected = moves.front().score;
  const bool aspires = depth >= kFirstAspirationDepth && !is_decisive(expected);
  Score width = aspires ? parameters_.aspiration_window : 2 * kInfinite;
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
  assert(is_window(alpha, beta));
  Score best = -kInfinite;
  for (auto next = moves.begin(); next != moves.end() && best < beta; ++next) {
    const auto place = static_cast<int>(next - moves.begin());
    const int reduction = late_move_reduction(stack_at(0).position, next->move, place, depth, true, 0);
    const Score score = search_move(next->move, place == 0, 0, depth - 1, reduction, alpha, beta);
    if (stopped_) break;
    best = std::max(best, score);
    if (score <= alpha) continue;
    next->score = alpha = score;
    update_pv(0, next->move);
    next->pv.assign(pv_[0].begin(), pv_[0].begin() + pv_lengths_[0]);
    std::rotate(moves.begin(), next, next + 1);
  }
  return best;
}

// Puts the next position on the stack, and asks for the memory that a search of it to that depth will read.
[[gnu::always_inline]] inline void TreeSearch::make_move(Move move, int ply, int depth) {
  assert(ply >= 0 && ply < kMaxPlies);
  const StackEntry& here = stack_at(ply);
  const Position position = here.position.after(move);
  const std::uint64_t hash = position.hash();
  if (depth > 0)
    table_.prefetch(hash);
  else
    eval_cache_.prefetch(hash);
  // Member by member: a copy of the whole would go through memory, and stall.
  StackEntry& next = stack_[root_ + ply + 1];
  next.king_steps = here.position.is_king_step(move) ? here.king_steps + 1 : 0;
  next.hash = hash;
  next.position.own = position.own;
  next.position.other = position.other;
  next.position.kings = position.kings;
  next.position.side = position.side;
}

// Principal variation search (PVS): after the first move the others need only be shown to be no better, which a null
// window does cheaply. One that fails high gets its full depth back, and then the whole window.
[[gnu::always_inline]] inline Score TreeSearch::search_move(Move move, bool first, int ply, int depth, int reduction,
                                                            Score alpha, Score beta) {
  assert(reduction == 0 || (reduction > 0 && reduction <= depth && !first));
  make_move(move, ply, depth - reduction);
  if (is_extended(ply + 1)) [[unlikely]] {
    depth = std::min(depth + 1, kMaxDepth);
  } else if (reduction > 0) {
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
  assert(ply >= 1 && ply <= kMaxPlies && depth <= kMaxDepth);
  assert(is_window(alpha, beta));
  const auto& [position, hash, king_steps] = stack_at(ply);
  assert(hash == position.hash());
  pv_lengths_[ply] = 0;
  if (!count_node(ply)) return kDraw;

  // The end of the game. A loss comes before a draw.
  const Squares jumping = jumpers(position);
  if (jumping.none() && !can_move(position)) return loss_in(ply);
  if (is_drawn(ply)) return kDraw;

  if (outcome_probe_.applies_to(position)) {
    const std::optional<Score> score = outcome_probe_.score(position, ply, depth);
    if (!score) return search_open_game(jumping, ply, depth, alpha, beta);
    tb_hits_.store(tb_hits() + 1, std::memory_order_relaxed);
    return *score;
  }

  // Every way into the endgame tables is a capture or a man's move, so it is enough to probe them just after one, when
  // the 80 plies are whole and no earlier position can return.
  const std::optional<Outcome> outcome = endgames_ && king_steps == 0 ? endgames_->outcome(position) : std::nullopt;
  if (!outcome) return search_open_game(jumping, ply, depth, alpha, beta);
  tb_hits_.store(tb_hits() + 1, std::memory_order_relaxed);
  return search_past_tables(table_score(*outcome, ply), jumping, ply, depth, alpha, beta);
}

// The tables say who wins, but not how soon. Only where that would matter is the search asked for the game's end.
[[gnu::noinline]] Score TreeSearch::search_past_tables(Score known, Squares jumping, int ply, int depth, Score alpha,
                                                       Score beta) {
  if (known > kDraw && known < beta)
    return std::max(known, search_open_game(jumping, ply, depth, std::max(alpha, known), beta));
  if (known < kDraw && known > alpha)
    return std::min(known, search_open_game(jumping, ply, depth, alpha, std::min(beta, known)));
  return known;
}

[[gnu::always_inline]] inline Score TreeSearch::search_open_game(Squares jumping, int ply, int depth, Score alpha,
                                                                 Score beta) {
  assert(is_window(alpha, beta));
  if (jumping.none() && depth <= std::max(parameters_.rfp_depth, 0) && prunes_by_material_)
    if (const std::optional<Score> rough = score_by_material(ply, std::max(depth, 0), alpha, beta)) return *rough;
  // Quiescence search: beyond the horizon captures are still played out. They are compulsory, so there is no stand pat.
  if ((depth <= 0 && jumping.none()) || ply == kMaxPlies) return evaluate(ply, alpha, beta);

  return jumping.any() ? search_jumps(jumping, ply, depth, alpha, beta) : search_steps(ply, depth, alpha, beta);
}

[[gnu::always_inline]] inline Score TreeSearch::evaluate(int ply, Score alpha, Score beta) {
  const auto& [position, hash, king_steps] = stack_at(ply);
  return eval_cache_.score(position, hash, alpha - parameters_.tuple_margin, beta + parameters_.tuple_margin);
}

// Most quiet positions near the horizon come after a move that gave men away, and the count of the pieces settles them.
// Only men won or lost since the root count, because the window may already allow for a sacrifice or a useless man.
[[gnu::always_inline]] inline std::optional<Score> TreeSearch::score_by_material(int ply, int depth, Score alpha,
                                                                                 Score beta) const {
  const Position& position = stack_at(ply).position;
  const Score material = material_score(position), at_root = ply % 2 == 0 ? root_material_ : -root_material_;
  if (material < at_root && depth == 0 && material + parameters_.lazy_margin <= alpha) return material;
  const bool is_ahead = material > at_root && material - parameters_.rfp_margin - parameters_.rfp_scale * depth >= beta;
  if (is_ahead && depth <= parameters_.rfp_depth && !is_decisive(beta) && !must_capture(position.passed()))
    return material;
  return std::nullopt;
}

// These two are functions of their own, so that a leaf does not pay for their lists and registers.
[[gnu::noinline]] Score TreeSearch::search_steps(int ply, int depth, Score alpha, Score beta) {
  MoveList moves;
  add_steps(moves, stack_at(ply).position);
  return search_moves(moves, ply, depth, alpha, beta);
}

[[gnu::noinline]] Score TreeSearch::search_jumps(Squares jumping, int ply, int depth, Score alpha, Score beta) {
  MoveList moves;
  add_jumps(moves, stack_at(ply).position, jumping);
  return moves.size() == 1 ? search_only_move(moves[0], ply, depth, alpha, beta)
                           : search_moves(moves, ply, depth, alpha, beta);
}

// The forced capture extension: the move costs no depth in a PV node, where the window is open.
[[gnu::always_inline]] inline Score TreeSearch::search_only_move(Move move, int ply, int depth, Score alpha,
                                                                 Score beta) {
  if (beta - alpha == 1) return search_move(move, true, ply, depth - 1, 0, alpha, beta);
  const int extension = is_extended(ply) ? 0 : parameters_.forced_extension;
  const Score score = search_move(move, true, ply, depth - 1 + extension, 0, alpha, beta);
  update_pv(ply, move);
  return score;
}

// The moves were listed while the table's entry was on its way from memory.
Score TreeSearch::search_moves(const MoveList& moves, int ply, int depth, Score alpha, Score beta) {
  const auto& [position, hash, king_steps] = stack_at(ply);
  assert(!moves.empty() && (depth > 0 || moves[0].is_jump()));
  const bool pv_node = beta - alpha > 1;

  // Mate distance pruning: no win from here can be quicker than one that is already known.
  alpha = std::max(alpha, loss_in(ply));
  beta = std::min(beta, win_in(ply + 1));
  if (alpha >= beta) return alpha;

  const std::optional<TTEntry> entry = depth > 0 ? table_.probe(hash) : std::nullopt;
  const MoveKey tt_move = entry ? entry->best : 0;

  // Internal iterative reduction (IIR): without a move from the table the order is poor, so search a ply less deeply.
  if (tt_move == 0 && depth >= parameters_.iir_depth && !is_near_the_end(alpha)) --depth;

  if (entry && !pv_node && !is_extended(ply)) {
    const Score score = from_table(entry->score, ply);
    if (is_tt_cutoff(*entry, score, depth, king_steps, beta, parameters_)) return score;
  }

  MovePicker picker(moves, position, history_, tt_move);
  TTEntry best{-kInfinite, Bound::upper, depth, 0};
  for (int place = 0, for_eval = 0; place < std::ssize(moves); ++place) {
    const Move move = picker.next();
    if (place == 1 && !move.is_jump()) for_eval = reduction_for_eval(ply, depth, alpha);
    const int reduction =
        is_near_the_end(alpha) ? 0 : late_move_reduction(position, move, place, depth, pv_node, for_eval);
    const Score score = search_move(move, place == 0, ply, depth - 1, reduction, alpha, beta);
    if (stopped_) return kDraw;
    assert(score > -kWin && score < kWin);
    best.score = std::max(best.score, score);
    if (score <= alpha) continue;
    alpha = score;
    best.best = key_of(move);
    best.bound = score >= beta ? Bound::lower : Bound::exact;
    if (pv_node) update_pv(ply, move);
    if (score < beta) continue;
    if (depth > 0) history_.reward(position, picker.picked(), parameters_.history_bonus * depth);
    break;
  }

  if (depth > 0) table_.store(hash, {to_table(best.score, ply), best.bound, best.depth, best.best});
  return best.score;
}

// The worse a quiet position looks, the less likely is a late move to save it. This is in hundredths of a ply.
[[gnu::always_inline]] inline int TreeSearch::reduction_for_eval(int ply, int depth, Score alpha) {
  constexpr int kMinDepth = 3, kMinReduction = -100, kMaxReduction = 200;
  if (depth < kMinDepth || parameters_.lmr_eval == 0) return 0;
  const int hundredths = (alpha - evaluate(ply, alpha, alpha)) * parameters_.lmr_eval;
  const bool is_ending = stack_at(ply).position.occupied().count() <= parameters_.lmr_ending;
  return std::clamp(is_ending ? hundredths / 3 : hundredths, kMinReduction, kMaxReduction);
}

// Late move reductions (LMR): the plies to take off the step at that place in the order.
[[gnu::always_inline]] inline int TreeSearch::late_move_reduction(const Position& position, Move move, int place,
                                                                  int depth, bool pv_node, int for_eval) const {
  if (place == 0 || depth < 2 || move.is_jump()) return 0;
  // The moves that win without distances often look like steps back, as when a king enters a double corner.
  if (outcome_probe_.winner()) return 0;
  assert(depth < std::ssize(kLogarithms) && place + 1 < std::ssize(kLogarithms));
  const float growth = kLogarithms[depth] * kLogarithms[place + 1] * static_cast<float>(parameters_.lmr_scale);
  const int for_history = parameters_.lmr_history * history_.history(position, move) / History::kHistoryLimit;
  const int hundredths =
      parameters_.lmr_base + static_cast<int>(growth) + for_eval - for_history - (pv_node ? parameters_.lmr_pv : 0);
  return std::clamp(hundredths / 100, 0, depth - 1);
}

// What was repeated once within the search can be repeated again, so it is a draw already. A position from the
// game has to have come twice before.
bool TreeSearch::is_drawn(int ply) const {
  const StackEntry& here = stack_at(ply);
  if (here.king_steps >= kKingStepsToDraw) return true;
  assert(here.king_steps <= root_ + ply);
  int occurrences = 1;
  for (int back = 4; back <= here.king_steps; back += 2)
    if (stack_at(ply - back).hash == here.hash && (back < ply || ++occurrences == kOccurrencesToDraw)) return true;
  return false;
}

void TreeSearch::update_pv(int ply, Move move) {
  assert(ply + 1 + pv_lengths_[ply + 1] <= kMaxPlies);
  pv_[ply][0] = move;
  std::copy_n(pv_[ply + 1].begin(), pv_lengths_[ply + 1], pv_[ply].begin() + 1);
  pv_lengths_[ply] = 1 + pv_lengths_[ply + 1];
}

}  // namespace damier
