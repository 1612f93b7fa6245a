#pragma once

#include <functional>

#include "engine/network/packed_network.hpp"
#include "training/ratings/bradley_terry.hpp"

namespace damier::ratings {

struct RoundRobin {
  // The three-move ballots with both colours. Any further game would repeat one of these move for move.
  static constexpr int kMaxGames = 312;

  int games = 20;  // Of a pairing; an even number.
  std::uint64_t nodes = 500;
  std::uint64_t seed = 1;
};

// Each player meets each earlier one under the full search, on ballots drawn for that pairing. Any thread may call
// on_progress, with the share of the games that is played.
[[nodiscard]] std::vector<Encounter> play_round_robin(std::span<const PackedNetwork> players, const RoundRobin& rules,
                                                      int threads, const std::function<void(double)>& on_progress);

}  // namespace damier::ratings
