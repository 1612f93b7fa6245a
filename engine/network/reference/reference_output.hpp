#pragma once

#include <array>
#include <span>

#include "engine/network/network.hpp"

// The forward passes as one would write them on paper: the plain twins of every kernel. For the side to move.
namespace damier {

[[nodiscard]] double reference_lead(const Network& network, const Position& position);

// For each of kSubBoards, how far the lead moves on average when that sub-board's nodes are held at their mean.
[[nodiscard]] std::array<double, kSubBoards.size()> sub_board_importance(const Network& network,
                                                                         std::span<const Position> positions);

}  // namespace damier
