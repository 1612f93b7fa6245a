#include "engine/proof/proof_search.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "engine/proof/proof_size.hpp"

namespace damier {
namespace {

constexpr std::uint64_t kNodesBetweenChecks = 256, kEvalCacheBytes = 256 << 10;
constexpr float kInfiniteNumber = ProofNumber::kInfinite;
constexpr float kMaxNumber = 1e30F;  // A larger sum still counts as open.
constexpr ProofNumber kProved{}, kFailed{.number = kInfiniteNumber};

// The 1 + epsilon trick: a move is searched until it is clearly worse than the next, so that the two seldom swap.
constexpr float kProversPatience = 1.3F, kDefendersPatience = 0.4F;
constexpr float kCostOfMove = 1.05F;  // Of the prover's, so that a line which leads nowhere grows dearer.
constexpr float kRoom = 1.001F;       // Between a number and its thresholds, for rounding.
constexpr Score kLeadToWin = 50;      // A draw is about as sure at a score as a win is at so much more.

// A proof of a position, from that of one of its children.
ProofNumber one_ply_before(ProofNumber child, bool is_king_step) {
  return {child.number, static_cast<std::uint16_t>(child.plies + 1),
          static_cast<std::uint8_t>(is_king_step ? std::min(child.king_steps + 1, kKingStepsToDraw + 1) : 1),
          child.by_repetition};
}

// The prover needs one of the two.
ProofNumber either(ProofNumber one, ProofNumber other) {
  if (one.number != other.number) return one.number < other.number ? one : other;
  if (one.number == kInfiniteNumber) return one.by_repetition ? one : other;
  return std::pair(one.by_repetition, one.king_steps) <= std::pair(other.by_repetition, other.king_steps) ? one : other;
}

ProofNumber both(ProofNumber one, ProofNumber other) {
  if (one.number == kInfiniteNumber && (other.number < kInfiniteNumber || !one.by_repetition)) return one;
  if (other.number == kInfiniteNumber) return other;
  return {std::min(one.number + other.number, kMaxNumber), std::max(one.plies, other.plies),
          std::max(one.king_steps, other.king_steps), one.by_repetition || other.by_repetition};
}

}  // namespace

ProofSearch::Node ProofSearch::Node::after(Move move) const {
  const Position next = position.after(move);
  return {next, next.hash(), position.is_king_step(move) ? king_steps + 1 : 0, {}};
}

ProofSearch::ProofSearch(const PackedNetwork& network, Shared shared, int thread)
    : shared_(shared),
      eval_cache_(network, kEvalCacheBytes),
      noise_key_(thread == 0 ? 0 : scramble(thread) | 1),
      children_(kMaxPly * MoveList::kCapacity) {}

void ProofSearch::set_claim(Claim claim) {
  claim_ = claim;
  claim_key_ = scramble(1 + 2 * index(claim.prover) + (claim.at_least == Outcome::win ? 1 : 0));
}

void ProofSearch::begin(std::uint64_t max_nodes, std::function<bool()> must_stop) {
  max_nodes_ = max_nodes;
  must_stop_ = std::move(must_stop);
  nodes_ = 0;
  stopped_ = false;
}

void ProofSearch::count_node() {
  stopped_ = stopped_ || ++nodes_ >= max_nodes_ || (nodes_ % kNodesBetweenChecks == 0 && must_stop_ && must_stop_());
}

ProofNumber ProofSearch::search(const Position& position, int king_steps) {
  assert(can_move(position) && king_steps < kKingStepsToDraw);
  return search({position, position.hash(), king_steps, {}}, 0, {});
}

ProofNumber ProofSearch::look_up(const Position& position, int king_steps) {
  return value_of({position, position.hash(), king_steps, {}}, 0);
}

ProofNumber ProofSearch::search(const Node& node, int ply, Thresholds thresholds) {
  const std::uint64_t nodes_before = nodes_;
  count_node();
  const std::span<Node> children = expand(node, ply);
  const ProofNumber value = node.position.side == claim_.prover ? search_provers_moves(children, ply, thresholds)
                                                                : search_defences(children, ply, thresholds);
  if (value.number < kInfiniteNumber || !value.by_repetition)
    shared_.table.store(key_of(node.hash), value, nodes_ - nodes_before);
  return value;
}

// The children with their values, or only one that settles the position. No estimate is made until that is known.
std::span<ProofSearch::Node> ProofSearch::expand(const Node& node, int ply) {
  assert(ply < kMaxPly);
  line_[ply] = node.hash;
  const MoveList moves = legal_moves(node.position);
  const std::span<Node> children(&children_[ply * MoveList::kCapacity], moves.size());
  for (std::size_t place = 0; place < moves.size(); ++place) {
    const std::uint64_t hash = (children[place] = node.after(moves[place])).hash;
    shared_.table.prefetch(key_of(hash));
    shared_.guide.prefetch(hash);
    eval_cache_.prefetch(hash);
  }
  const float settling = node.position.side == claim_.prover ? 0 : kInfiniteNumber;
  constexpr ProofNumber kUnknown{.number = -1};
  for (Node& child : children) {
    child.value = known(child, ply + 1).value_or(kUnknown);
    if (child.value.number == settling && !child.value.by_repetition) return {&child, 1};
  }
  for (Node& child : children)
    if (child.value.number < 0) child.value = estimate(child, ply + 1);
  return children;
}

ProofNumber ProofSearch::search_provers_moves(std::span<Node> children, int ply, Thresholds thresholds) {
  for (;;) {
    ProofNumber value = kFailed;
    Node* best = children.data();
    float second = kInfiniteNumber;
    for (Node& child : children) {
      value = either(value, one_ply_before(child.value, child.king_steps > 0));
      if (&child == best) continue;
      second = std::min(second, std::max(child.value.number, best->value.number));
      if (child.value.number < best->value.number) best = &child;
    }
    const float number = std::exchange(value.number, value.number * kCostOfMove);
    if (number == 0 || value.number < thresholds.low || value.number >= thresholds.high || stopped_) return value;
    const float high = std::min(thresholds.high / kCostOfMove, second * kProversPatience);
    best->value = search(*best, ply + 1, {thresholds.low / (kCostOfMove * kRoom), std::max(high, number) * kRoom});
  }
}

ProofNumber ProofSearch::search_defences(std::span<Node> children, int ply, Thresholds thresholds) {
  const auto weight_of = [&](const Node& child) { return static_cast<float>(1 + (child.hash * noise_key_ >> 61)); };
  for (;;) {
    ProofNumber value = kProved;
    Node* hardest = children.data();
    float first = 0, second = 0;
    for (Node& child : children) {
      value = both(value, one_ply_before(child.value, child.king_steps > 0));
      const float weighted = child.value.number * weight_of(child);
      second = std::max(second, std::min(first, weighted));
      if (weighted <= first) continue;
      first = weighted;
      hardest = &child;
    }
    if (value.number == 0 || value.number < thresholds.low || value.number >= thresholds.high || stopped_) return value;
    const float number = hardest->value.number, others = value.number - number;
    const float low = kDefendersPatience * std::max(thresholds.low - others, second / weight_of(*hardest));
    hardest->value = search(*hardest, ply + 1, {low, std::max(thresholds.high - others, number) * kRoom});
  }
}

ProofNumber ProofSearch::drawn_by_rule() const {
  return {.number = claim_.at_least == Outcome::win ? kInfiniteNumber : 0, .by_repetition = true};
}

std::optional<ProofNumber> ProofSearch::known(const Node& node, int ply) const {
  const auto& [position, hash, king_steps, unused] = node;
  const auto settled = [&](Outcome outcome) {
    return claim_.is_met_by(outcome, node.position.side) ? kProved : kFailed;
  };
  if (!can_move(position)) return settled(Outcome::loss);
  if (king_steps == 0) {
    // The tables allow the whole 80 plies, which a capture or a man's move gives.
    if (const std::optional<Outcome> outcome = shared_.tables.own_outcome(position)) return settled(*outcome);
  } else if (ply > 0) {
    if (std::ranges::count(shared_.repeated, position) > 0) return settled(Outcome::draw);
    for (int back = 4; back <= std::min(king_steps, ply); back += 2)
      if (line_[ply - back] == hash) return drawn_by_rule();
  }
  if (king_steps >= kKingStepsToDraw || ply >= kMaxPly) return drawn_by_rule();
  const std::optional<ProofNumber> stored = shared_.table.probe(key_of(hash));
  const bool is_too_slow = stored && stored->number == 0 && claim_.at_least == Outcome::win &&
                           king_steps + stored->king_steps > kKingStepsToDraw;
  return is_too_slow ? std::nullopt : stored;
}

ProofNumber ProofSearch::value_of(const Node& node, int ply) {
  const std::optional<ProofNumber> value = known(node, ply);
  return value ? *value : estimate(node, ply);
}

// The network knows only quiet positions, so captures are played out.
ProofNumber ProofSearch::estimate(const Node& node, int ply) {
  const Position& position = node.position;
  const bool is_prover = position.side == claim_.prover;
  if (const Squares jumping = jumpers(position); jumping.any()) {
    MoveList jumps;
    add_jumps(jumps, position, jumping);
    ProofNumber value = is_prover ? kFailed : kProved;
    for (const Move jump : jumps) {
      const ProofNumber child = one_ply_before(value_of(node.after(jump), ply + 1), false);
      value = is_prover ? either(value, child) : both(value, child);
    }
    return value;
  }
  Score score = eval_cache_.score(position, node.hash);
  if (const std::optional<TTEntry> searched = shared_.guide.probe(node.hash))
    if (searched->bound != (searched->score > score ? Bound::upper : Bound::lower)) score = searched->score;
  const Score lead = (is_prover ? score : -score) + (claim_.at_least == Outcome::win ? 0 : kLeadToWin);
  return {.number = estimated_proof_size(position, claim_.prover, lead)};
}

// Lists the children on which the position's draw rests, unless this pass has them already. False if there is no draw.
bool ProofSearch::add_successors(const Node& node, std::uint64_t pass, std::vector<Position>& positions) {
  count_node();
  std::span<Node> children = expand(node, 0);
  const auto is_listed = [&](const Node& child) { return shared_.table.probe(child.hash + pass).has_value(); };
  if (node.position.side == claim_.prover) {
    const auto cost = [&](const Node& child) {
      return std::tuple(child.value.number, child.value.by_repetition, !is_listed(child));
    };
    children = {&*std::ranges::min_element(children, {}, cost), 1};
  }
  if (std::ranges::any_of(children, [](const Node& child) { return child.value.number > 0; })) return false;
  for (const Node& child : children) {
    if (child.value.is_proved() || is_listed(child)) continue;
    shared_.table.store(child.hash + pass, kProved, 1);
    positions.push_back(child.position);
  }
  return true;
}

bool ProofSearch::confirm(const Position& position) {
  assert(claim_.at_least == Outcome::draw);
  constexpr std::size_t kMaxPositions = 1 << 19;
  constexpr std::uint64_t kNodesToMend = 100;
  const auto node_at = [](const Position& listed) { return Node{listed, listed.hash(), 0, {}}; };
  // Searches a position again, which stores it as open if it does not hold.
  const auto mend = [&](const Node& node, std::uint64_t nodes) {
    const std::uint64_t max_nodes = std::exchange(max_nodes_, nodes_ + nodes);
    (void)search(node, 0, {});
    max_nodes_ = max_nodes;
    stopped_ = nodes_ >= max_nodes_ || (must_stop_ && must_stop_());
  };

  const std::uint64_t pass = scramble(claim_key_ + ++passes_);
  std::vector<Position> positions{position};
  bool is_closed = true;
  for (std::size_t next = 0; next < positions.size(); ++next) {
    if (stopped_ || positions.size() >= kMaxPositions - MoveList::kCapacity) return false;
    const Node node = node_at(positions[next]);
    if (add_successors(node, pass, positions)) continue;
    mend(node, kNodesToMend);
    if (!add_successors(node, pass, positions)) is_closed = false;
  }
  // Backwards, so that what has failed reaches the positions that lead to it.
  for (auto listed = positions.rbegin(); listed != positions.rend() && (is_closed || !stopped_); ++listed) {
    const std::uint64_t key = key_of(listed->hash());
    if (is_closed)
      shared_.table.store(key, {.plies = shared_.table.probe(key).value_or(kProved).plies}, positions.size());
    else
      mend(node_at(*listed), 1);
  }
  return is_closed;
}

}  // namespace damier
