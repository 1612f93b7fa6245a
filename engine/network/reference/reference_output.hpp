#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/network/network.hpp"

// The forward passes as one would write them on paper: the plain twins of every kernel. For the side to move.
namespace damier {

// What the nodes of the first layer give, and the lead that follows from that.
[[nodiscard]] std::vector<double> reference_first_layer(const Network& network, const Position& position);
[[nodiscard]] double reference_lead(const Network& network, const Position& position,
                                    const std::vector<double>& first_layer);

// In [-1, 1].
[[nodiscard]] double reference_output(const Network& network, const Position& position);

// For each of kSubBoards, how far the lead moves on average when that sub-board's nodes are held at their mean.
[[nodiscard]] std::array<double, kSubBoards.size()> sub_board_importance(const Network& network,
                                                                         std::span<const Position> positions);

}  // namespace damier
