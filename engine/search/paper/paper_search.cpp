#include "engine/search/paper/paper_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace damier {
namespace {

constexpr Lead kWon = 1e30F;
constexpr Lead kUnbounded = std::numeric_limits<Lead>::infinity();
constexpr int kLeafBits = 12;

bool precedes(Move first, Move second, Colour side) {
  return side == Colour::black ? first.path() < second.path() : first.path() > second.path();
}

}  // namespace

double PaperChoice::value() const { return std::tanh(double{lead}); }

PaperSearch::PaperSearch(const PackedNetwork& network, Horizon horizon)
    : network_(network), horizon_(horizon), last_board_(network.empty_board()), leaves_(1 << kLeafBits) {}

std::optional<PaperChoice> PaperSearch::choose(const Position& position, const MoveList& candidates,
                                               const std::function<bool()>& wants_stop) try {
  wants_stop_ = wants_stop ? &wants_stop : nullptr;
  const int forced = horizon_.most_forced > 0 && legal_moves(position).size() == 1 ? 1 : 0;
  PaperChoice best{candidates[0], -kUnbounded};
  for (const Move move : candidates) {
    const Lead alpha = precedes(move, best.move, position.side) ? std::nextafter(best.lead, -kUnbounded) : best.lead;
    const Lead lead = -search(position.after(move), horizon_.depth + 2 * forced - 1, forced, -kUnbounded, -alpha);
    if (lead > alpha) best = {move, lead};
  }
  return best;
} catch (const Stopped&) {
  return std::nullopt;
}

Lead PaperSearch::search(const Position& position, int depth, int forced, Lead alpha, Lead beta) {
  ++nodes_;
  MoveList moves = legal_moves(position);
  if (moves.empty()) return -kWon;
  if (moves.size() == 1 && forced < horizon_.most_forced && forced++ % 2 == 0) depth += 2;
  if (depth <= 0) return evaluate(position, alpha, beta);
  if (depth > 3 && wants_stop_ != nullptr && (*wants_stop_)()) throw Stopped{};
  Lead best = -kUnbounded;
  for (Move* next = moves.begin(); next != moves.end() && best < beta; ++next) {
    std::iter_swap(next,
                   std::ranges::max_element(next, moves.end(), {}, [&](Move m) { return last_success(position, m); }));
    const Lead lead = -search(position.after(*next), depth - 1, forced, -beta, -std::max(alpha, best));
    if (lead > best && lead > alpha) last_success(position, *next) = ++clock_;
    best = std::max(best, lead);
  }
  return best;
}

Lead PaperSearch::evaluate(const Position& position, Lead alpha, Lead beta) {
  const Position view = position.seen_by_mover();
  const Lead material = network_.material(view);
  if (const Lead most = material + network_.reach(); most <= alpha) return most;
  if (const Lead least = material - network_.reach(); least >= beta) return least;
  Remembered& leaf = leaves_[view.hash() >> (64 - kLeafBits)];
  if (leaf.own != view.own || leaf.other != view.other || leaf.kings != view.kings) {
    ++evaluations_;
    leaf = {view.own, view.other, view.kings, material + network_.judgement(view, last_board_)};
  }
  return leaf.lead;
}

std::uint32_t& PaperSearch::last_success(const Position& position, Move move) {
  return successes_[(index(position.side) * 32 + index(move.from())) * 32 + index(move.to())];
}

}  // namespace damier
