#pragma once

#include <memory>
#include <vector>

#include "engine/network/kernels/kernel.hpp"
#include "engine/network/network.hpp"
#include "engine/network/piece_bits.hpp"

namespace damier {

// A strong network made ready for a kernel. It never changes, so threads may share it.
class PackedStrong {
 public:
  PackedStrong(const StrongNetwork& network, const Kernel& kernel);

  [[nodiscard]] StrongAccumulator empty_board() const;

  // In units of StrongNetwork::kLeadUnit. The nearer `last` is to this board the sooner it is done; the result is the
  // same. One `last` serves one side to move.
  [[nodiscard]] std::int32_t lead(const Position& position, StrongAccumulator& last) const {
    const StrongBoard board{piece_bits(position.own, position.kings), piece_bits(position.other, position.kings),
                            position.side == Colour::black ? 0 : kSquareCount - 1};
    return run_(*layers_, last, board);
  }

 private:
  std::vector<StrongBlock> rows_;
  std::vector<StrongPhase> phases_;
  std::unique_ptr<StrongLayers> layers_;
  decltype(Kernel::run_strong) run_;
};

}  // namespace damier
