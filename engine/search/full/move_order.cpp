#include "engine/search/full/move_order.hpp"

#include <cstdlib>

namespace damier {

void MoveOrder::reward(const Position& position, std::span<const Move> tried, int depth, int ply) {
  // The nearer an entry is to its limit the less it grows, so that old lessons fade.
  const auto adjust = [&](Move move, int bonus) {
    std::int16_t& entry = history_[slot(position, move)];
    entry = static_cast<std::int16_t>(entry + bonus - entry * std::abs(bonus) / kHistoryLimit);
  };
  const int bonus = std::min(128 * depth, kHistoryLimit / 8);
  for (const Move failed : tried.first(tried.size() - 1)) adjust(failed, -bonus);
  adjust(tried.back(), bonus);
  if (!tried.back().is_jump()) killers_[ply] = key_of(tried.back());
}

}  // namespace damier
