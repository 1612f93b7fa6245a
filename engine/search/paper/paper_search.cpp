#include "engine/search/paper/paper_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace damier {
namespace {

constexpr Lead kWon = 1e30F;
constexpr Lead kUnbounded = std::numeric_limits<Lead>::infinity();

// The order that settles ties.
auto rank_of(Move move, Colour side) {
  return side == Colour::black ? std::tuple(move.from(), move.to(), move.captured().bits())
                               : std::tuple(rotated(move.from()), rotated(move.to()), move.captured().rotated().bits());
}

// Whether the side to move would have a choice of steps even with one more square taken.
[[gnu::always_inline]] inline bool has_room(const Position& position) {
  const auto reached = [&](Direction direction) { return allowed_to_go(position, direction).shifted(direction); };
  const Squares room = position.vacant() & (reached(Direction::down_left) | reached(Direction::down_right) |
                                            reached(Direction::up_left) | reached(Direction::up_right));
  return Squares(room.bits() & (room.bits() - 1)).several();
}

}  // namespace

Move PaperSearch::best_move(const Position& position) {
  const auto known = std::ranges::find(decisions_, position, &Decision::position);
  if (known != decisions_.end()) return known->move;
  return decisions_.emplace_back(Decision{position, choose(position, legal_moves(position))->move}).move;
}

std::optional<PaperChoice> PaperSearch::choose(const Position& position, const MoveList& candidates,
                                               const std::function<bool()>& wants_stop) try {
  wants_stop_ = wants_stop ? &wants_stop : nullptr;
  Line line{horizon_.depth, 0};
  if (candidates.size() == 1 && legal_moves(position).size() == 1) line = after_forced_move(line);
  std::vector<Candidate> order;
  order.reserve(candidates.size());
  for (const Move move : candidates) {
    const Position next = position.after(move);
    order.push_back({move, position.side == Colour::black ? next : next.rotated()});
  }
  put_likeliest_first(order, line);

  PaperChoice best{order.front().move, -kUnbounded};
  for (const Candidate& candidate : order) {
    const bool wins_a_tie = rank_of(candidate.move, position.side) < rank_of(best.move, position.side);
    const Lead alpha = wins_a_tie ? std::nextafter(best.lead, -kUnbounded) : best.lead;
    const Lead lead = worth_of<Colour::black>(candidate.next, line, alpha, kUnbounded);
    if (lead > alpha) best = {candidate.move, lead};
  }
  return best;
} catch (const Stopped&) {
  return std::nullopt;
}

// By a search that is two plies shallower.
void PaperSearch::put_likeliest_first(std::span<Candidate> candidates, Line line) {
  if (line.depth <= 2 || candidates.size() == 1) return;
  std::partition(candidates.begin(), candidates.end(),
                 [](const Candidate& candidate) { return !must_capture(candidate.next); });
  Lead best = -kUnbounded;
  for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
    const Lead lead = worth_of<Colour::black>(candidate->next, line.next().next(), best, kUnbounded);
    if (lead <= best) continue;
    best = lead;
    std::rotate(candidates.begin(), candidate, candidate + 1);
  }
}

PaperSearch::Line PaperSearch::after_forced_move(Line line) const {
  if (line.forced >= horizon_.max_forced) return line;
  return {line.depth + (line.forced % 2 == 0 ? 2 : 0), line.forced + 1};
}

template <Colour kSide>
Lead PaperSearch::search(Squares own, Squares other, Squares kings, Line line, Lead alpha, Lead beta) {
  const Position position{own, other, kings, kSide};
  ++nodes_;
  if (const Squares jumping = jumpers(position); jumping.any())
    return best_jump<kSide>(position, jumping, line, alpha, beta);
  const Lanes lanes = open_lanes(position);
  if (lanes == 0) return -kWon;
  if (lanes == first_lane(lanes)) line = after_forced_move(line);
  if (line.depth == 1) return best_last_step<kSide>(position, lanes, line, alpha, beta);
  if (line.depth <= 0) return evaluator_.lead(position, evaluator_.material(position), alpha, beta);
  if (line.depth > 3 && wants_stop_ != nullptr && (*wants_stop_)()) throw Stopped{};
  return best_step(position, lanes, line, alpha, beta,
                   [&](const Position& next, Lead floor) { return worth_of<kSide>(next, line, floor, beta); });
}

// What the position after a move is worth to the side that made it.
template <Colour kSide>
[[gnu::always_inline]] inline Lead PaperSearch::worth_of(const Position& next, Line line, Lead alpha, Lead beta) {
  return -search<opponent(kSide)>(next.own, next.other, next.kings, line.next(), -beta, -alpha);
}

template <Colour kSide>
[[gnu::always_inline]] inline Lead PaperSearch::best_jump(const Position& position, Squares jumping, Line line,
                                                          Lead alpha, Lead beta) {
  MoveList moves;
  if (line.depth > 0 || horizon_.quiescence || !jumping.several()) add_jumps(moves, position, jumping);
  if (moves.size() == 1) line = after_forced_move(line);
  if (horizon_.quiescence) line.depth = std::max(line.depth, 1);
  if (line.depth <= 0) return evaluator_.lead(position, evaluator_.material(position), alpha, beta);
  Lead best = -kUnbounded;
  for (const Move move : moves) {
    best = std::max(best, worth_of<kSide>(position.after(move), line, std::max(alpha, best), beta));
    if (best >= beta) break;
  }
  return best;
}

// Most positions are one step from the horizon, and most of those steps lead to a plain leaf with the same material.
template <Colour kSide>
[[gnu::always_inline]] inline Lead PaperSearch::best_last_step(const Position& position, Lanes lanes, Line line,
                                                               Lead alpha, Lead beta) {
  const Squares free_crowns = crowning_row(kSide) & position.vacant();
  const Position men{position.own - position.kings, position.other, Squares(), kSide};
  const Lanes unusual = has_room(position.passed()) ? lanes_onto(men, free_crowns, free_crowns) : lanes;
  const bool jumps_lengthen = horizon_.quiescence || after_forced_move(line).depth > line.depth;
  const Lead material = evaluator_.material(position.passed());
  if (const Lead upper = -evaluator_.min_lead(material); upper <= alpha && unusual == 0 && !jumps_lengthen)
    return upper;
  return best_step(position, lanes, line, alpha, beta, [&](const Position& next, Lead floor) {
    if (unusual != 0 || (jumps_lengthen && must_capture(next))) return worth_of<kSide>(next, line, floor, beta);
    return -evaluator_.lead(next, material, -beta, -floor);
  });
}

template <typename Worth>
[[gnu::always_inline]] inline Lead PaperSearch::best_step(const Position& position, Lanes lanes, Line line, Lead alpha,
                                                          Lead beta, Worth worth) {
  StepOrder& order = orders_[index(position.side)][line.depth > 2 ? 1 : 0];
  const Lanes safe = safe_lanes(position);
  Lead best = -kUnbounded;
  for (Lanes tried = 0; tried != lanes && best < beta;) {
    const Lanes lane = order.pick(lanes ^ tried, safe);
    const Lead floor = std::max(alpha, best);
    const Lead lead = worth(after_step(position, lane), floor);
    if (lead > floor) order.reward(lane, tried);
    best = std::max(best, lead);
    tried |= lane;
  }
  return best;
}

SearchResult run_paper_search(const PackedNetwork& network, const Position& position, const MoveList& candidates,
                              const Limits& limits, TimeManager& time, const Observer& observer) {
  SearchResult result;
  const auto search_to = [&](int depth, bool may_stop) {
    PaperSearch search(network, {.depth = depth});
    const auto choice = search.choose(position, candidates, [&] {
      return may_stop && (time.must_stop() || (limits.nodes && result.nodes + search.nodes() >= *limits.nodes));
    });
    result.nodes += search.nodes();
    if (!choice) return;
    constexpr auto kMaxScore = static_cast<float>(kMaxEvaluation);
    result.best = choice->move;
    result.score = static_cast<Score>(std::clamp(100 * choice->lead, -kMaxScore, kMaxScore));
    result.paper_value = std::tanh(double{choice->lead});
    if (observer.on_info)
      observer.on_info({.depth = depth,
                        .seldepth = depth,
                        .score = result.score,
                        .line = {choice->move},
                        .nodes = result.nodes,
                        .elapsed = time.elapsed()});
  };
  constexpr int kPapersDepth = Horizon{}.depth;
  const int depth = limits.depth.value_or(kPapersDepth);
  search_to(std::min(depth, kPapersDepth), false);
  if (depth > kPapersDepth) search_to(depth, true);
  return result;
}

}  // namespace damier
