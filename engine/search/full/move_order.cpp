#include "engine/search/full/move_order.hpp"

#include <cstdlib>

namespace damier {

void MoveOrder::reward(const Position& position, std::span<const Move> tried, int bonus) {
  // The nearer an entry is to its limit the less it grows, so that old lessons fade.
  const auto adjust = [&](Move move, int change) {
    std::int16_t& entry = history_[slot(position, move)];
    entry = static_cast<std::int16_t>(entry + change - entry * std::abs(change) / kHistoryLimit);
  };
  bonus = std::min(bonus, kHistoryLimit / 8);
  for (const Move failed : tried.first(tried.size() - 1)) adjust(failed, -bonus);
  adjust(tried.back(), bonus);
}

}  // namespace damier
