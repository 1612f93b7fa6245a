#include "engine/search/full/move_order.hpp"

#include <algorithm>
#include <cstdlib>

namespace damier {
namespace {

constexpr int kHistoryLimit = 1 << 14;

}  // namespace

void MoveOrder::sort(MoveList& moves, const Position& position, MoveKey from_table, int ply) const {
  const auto promise = [&](Move move) {
    if (key_of(move) == from_table) return 64 * kHistoryLimit;
    if (move.is_jump())
      return 2 * kHistoryLimit * (move.captured().count() + (move.captured() & position.kings).count()) +
             history_[slot(position, move)];
    return key_of(move) == killers_[ply] ? 2 * kHistoryLimit : history_[slot(position, move)];
  };
  // An insertion sort, since lists are short.
  std::array<int, MoveList::kCapacity> promises;
  for (std::size_t next = 0; next < moves.size(); ++next) {
    const Move move = moves[next];
    const int its_promise = promise(move);
    std::size_t place = next;
    for (; place > 0 && promises[place - 1] < its_promise; --place) {
      promises[place] = promises[place - 1];
      moves[place] = moves[place - 1];
    }
    promises[place] = its_promise;
    moves[place] = move;
  }
}

void MoveOrder::reward(const Position& position, std::span<const Move> tried, int depth, int ply) {
  // The nearer an entry is to its limit the less it grows, so that old lessons fade.
  const auto adjust = [&](Move move, int bonus) {
    int& entry = history_[slot(position, move)];
    entry += bonus - entry * std::abs(bonus) / kHistoryLimit;
  };
  const int bonus = std::min(16 * depth * depth, kHistoryLimit / 8);
  for (const Move failed : tried.first(tried.size() - 1)) adjust(failed, -bonus);
  adjust(tried.back(), bonus);
  if (!tried.back().is_jump()) killers_[ply] = key_of(tried.back());
}

}  // namespace damier
