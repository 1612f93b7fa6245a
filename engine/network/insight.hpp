#pragma once

#include <array>
#include <span>

#include "engine/network/packed_network.hpp"

// Ways to look at what a network has learned.
namespace damier {

// Gives a network's opinion of any position, for one thread.
class NetworkProbe {
 public:
  explicit NetworkProbe(const Network& network) : network_(network), last_(network_.empty_accumulators()) {}

  // The mover's, in men.
  [[nodiscard]] double lead(const Position& position) { return network_.lead(position, last_); }

 private:
  PackedNetwork network_;
  Accumulators last_;
};

// For each of kSubBoards, how far the lead moves on average when that sub-board's nodes are held at their mean.
[[nodiscard]] std::array<double, kSubBoards.size()> sub_board_importance(const Network& network,
                                                                         std::span<const Position> positions);

}  // namespace damier
