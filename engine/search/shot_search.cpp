#include "engine/search/shot_search.hpp"

#include <algorithm>

namespace damier {
namespace {

constexpr std::size_t kFinishedEntries = 1 << 13, kPliesOfVariation = 8;
constexpr std::uint64_t kNodesBetweenShotChecks = 1024;
constexpr Score kMinGain = 40, kMaxGain = 320;
constexpr int kMaxQuietMoves = 2;

}  // namespace

ShotSearch::ShotSearch(const PackedNetwork& network, const EndgameTables* endgames)
    : evaluator_(network), endgames_(endgames), finished_(kFinishedEntries) {}

std::vector<std::uint64_t> ShotSearch::find(Position root, std::span<const Move> pv, Score score,
                                            std::uint64_t max_nodes, std::function<bool()> must_stop) {
  must_stop_ = std::move(must_stop);
  line_.clear();
  // What was too little for one side may be enough once the score has moved.
  if (std::abs(score - score_of_finished_) >= kMinGain) {
    std::ranges::fill(finished_, 0);
    score_of_finished_ = score;
  }
  pv = pv.first(std::min(pv.size(), kPliesOfVariation));
  // Once the forcing lines are done, the attacker may make a move that leaves the defender free, and then another.
  bool is_done = true;
  for (int quiet_moves = 0; quiet_moves <= kMaxQuietMoves && is_done; ++quiet_moves) {
    Position position = root;
    for (const Move move : pv) {
      if (nodes_ >= max_nodes) return line_;
      max_nodes_ = max_nodes - (max_nodes - nodes_) / (position == root ? 8 : 2);  // The nearer to the root, the more.
      attacker_ = position.side;
      material_ = surplus(position.own, position.other);
      // A line that gains a little may hide one that gains more.
      for (Score gain = kMinGain; gain <= kMaxGain; gain *= 2) {
        target_ = (attacker_ == root.side ? score : -score) + gain;
        if (target_ > kMaxEvaluation || !attack(position, quiet_moves)) break;
      }
      if (max_nodes_ == 0) return line_;
      is_done = is_done && nodes_ < max_nodes_;
      position = position.after(move);
    }
  }
  return line_;
}

// If it does, the position and those of the shot from there are added to the line.
bool ShotSearch::succeeds(const Position& position, int quiet_moves) {
  if (nodes_ >= max_nodes_) return false;
  if (++nodes_ % kNodesBetweenShotChecks == 0 && must_stop_()) max_nodes_ = 0;
  const bool is_attacker = position.side == attacker_;
  const std::size_t before = line_.size();
  const std::optional<Outcome> known = !can_move(position) ? Outcome::loss
                                       : endgames_         ? endgames_->outcome(position)
                                                           : std::nullopt;
  const bool has_succeeded = known ? sign(*known) * (is_attacker ? 1 : -1) * kTableWin >= target_
                             : !must_capture(position) && has_gained(position) ? true
                             : is_attacker                                     ? attack(position, quiet_moves)
                                                                               : defend(position, quiet_moves);
  line_.resize(has_succeeded ? line_.size() : before);
  if (has_succeeded) line_.push_back(position.hash());
  return has_succeeded;
}

// The network is asked only once the attacker has its men back, and after a capture.
bool ShotSearch::has_gained(const Position& position) {
  const int turn = position.side == attacker_ ? 1 : -1;
  return turn * surplus(position.own, position.other) >= material_ && !must_capture(position.passed()) &&
         turn * evaluator_.score(position) >= target_;
}

bool ShotSearch::attack(const Position& position, int quiet_moves) {
  const std::uint64_t key = position.hash() + static_cast<std::uint64_t>(quiet_moves) * 0x100000001;
  if (finished(key) == static_cast<std::uint32_t>(key)) return false;
  for (const Move move : legal_moves(position)) {
    const Position next = position.after(move);
    const bool is_forcing = move.is_jump() || must_capture(next) || !can_move(next);
    // A quiet move is tried only after a sacrifice. The usual search sees the others.
    if (!is_forcing && (quiet_moves == 0 || surplus(position.own, position.other) >= material_)) continue;
    if (succeeds(next, quiet_moves)) return true;
  }
  if (nodes_ < max_nodes_) finished(key) = static_cast<std::uint32_t>(key);
  return false;
}

bool ShotSearch::defend(const Position& position, int quiet_moves) {
  if (!must_capture(position) && --quiet_moves < 0) return false;
  return std::ranges::all_of(legal_moves(position),
                             [&](Move move) { return succeeds(position.after(move), quiet_moves); });
}

}  // namespace damier
