#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/network/evaluator.hpp"

namespace damier {

// The eval cache: the network's scores of the positions that one thread met lately. Most come again, by another order
// of the same moves or at the next depth.
class EvalCache {
 public:
  EvalCache(const PackedNetwork& network, std::uint64_t bytes)
      : evaluator_(network),
        entries_(std::bit_floor(static_cast<std::size_t>(bytes) / sizeof(std::uint64_t))),
        mask_(entries_.size() - 1) {}

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&entries_[place_of(hash)]); }

  [[nodiscard]] Score score(const Position& position, std::uint64_t hash) {
    std::uint64_t& entry = entries_[place_of(hash)];
    if ((entry ^ hash) > kScoreBits)
      entry = (hash & ~kScoreBits) | static_cast<std::uint16_t>(evaluator_.score(position));
    return static_cast<std::int16_t>(entry);
  }

 private:
  static constexpr std::uint64_t kScoreBits = 0xffff;  // The rest of an entry is the rest of the hash.

  [[nodiscard]] std::size_t place_of(std::uint64_t hash) const { return static_cast<std::size_t>(hash) & mask_; }

  Evaluator evaluator_;
  std::vector<std::uint64_t> entries_;
  std::size_t mask_;
};

}  // namespace damier
