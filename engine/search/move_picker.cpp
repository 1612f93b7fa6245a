#include "engine/search/move_picker.hpp"

#include <algorithm>
#include <cstdlib>

namespace damier {

void History::reward(const Position& position, std::span<const Move> tried, int bonus) {
  // The nearer a record is to its limit the less it grows, so that old lessons fade.
  const auto adjust = [&](Move move, int change) {
    for (const std::size_t slot : slots(position, move)) {
      std::int16_t& record = records_[slot];
      record = static_cast<std::int16_t>(record + change - record * std::abs(change) / kHistoryLimit);
    }
  };
  bonus = std::min(bonus, kHistoryLimit / 8);
  for (const Move failed : tried.first(tried.size() - 1)) adjust(failed, -bonus);
  adjust(tried.back(), bonus);
}

}  // namespace damier
