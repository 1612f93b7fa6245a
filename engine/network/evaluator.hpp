#pragma once

#include <array>

#include "engine/network/packed_network.hpp"
#include "engine/search/score.hpp"

namespace damier {

// One thread's use of a network in the full search.
class Evaluator {
 public:
  explicit Evaluator(const PackedNetwork& network);

  // The network's own output for the side to move, in [-1, 1].
  [[nodiscard]] double output(const Position& position);

  [[nodiscard]] Score score(const Position& position);

 private:
  [[nodiscard]] Lead lead(const Position& position) {
    return network_.lead(position.seen_by_mover(), last_boards_[index(position.side)]);
  }

  const PackedNetwork& network_;
  std::array<FirstLayer, 2> last_boards_;  // For each side to move.
  Lead level_ = 0;
};

}  // namespace damier
