#include "training/studies/rook/mate_table.hpp"

#include <algorithm>

namespace damier::studies::rook {

// Breadth first: White wins as soon as one move does, and Black loses when the last move has been found to lose.
MateTable::MateTable() : plies_(kPositionCount, kNever) {
  std::vector<std::uint8_t> escapes(kPositionCount);
  std::vector<Position> decided;
  for (const Position& position : legal_positions(false)) {
    escapes[position.index()] = static_cast<std::uint8_t>(legal_moves(position).size());
    if (!is_mate(position)) continue;
    plies_[position.index()] = 0;
    decided.push_back(position);
  }
  for (std::size_t next = 0; next < decided.size(); ++next) {
    const Position position = decided[next];
    for (const Position& earlier : earlier_positions(position)) {
      if (plies(earlier) != kNever || (!earlier.white_to_move && --escapes[earlier.index()] > 0)) continue;
      plies_[earlier.index()] = static_cast<std::uint8_t>(plies(position) + 1);
      decided.push_back(earlier);
    }
  }
}

int MateTable::plies(const Position& position) const {
  return position.rook == kTaken ? kNever : plies_[position.index()];
}

std::optional<int> MateTable::moves_to_mate(const Position& position) const {
  return plies(position) == kNever ? std::nullopt : std::optional((plies(position) + 1) / 2);
}

Position MateTable::best_move(const Position& position) const {
  const int sign = position.white_to_move ? 1 : -1;
  return std::ranges::min(legal_moves(position), {}, [&](const Position& next) { return sign * plies(next); });
}

}  // namespace damier::studies::rook
