#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "engine/network/packed_network.hpp"
#include "engine/rules/score.hpp"

namespace damier {

// One thread's use of a network in the full search.
class Evaluator {
 public:
  explicit Evaluator(const PackedNetwork& network);

  // The network's own output for the side to move, in [-1, 1].
  [[nodiscard]] double output(const Position& position);

  [[nodiscard]] Score score(const Position& position) {
    constexpr auto kMaxScore = static_cast<float>(kMaxEvaluation);
    return static_cast<Score>(std::clamp(100 * (network_.lead(position, last_) - offset_), -kMaxScore, kMaxScore));
  }

 private:
  const PackedNetwork& network_;
  Accumulators last_;
  Lead offset_ = 0;
};

// Gives a network's unrounded lead in any position, for one thread.
class LeadEvaluator {
 public:
  explicit LeadEvaluator(const Network& network) : network_(network), last_(network_.empty_accumulators()) {}

  // The mover's, in men.
  [[nodiscard]] double lead(const Position& position) { return network_.lead(position, last_); }

 private:
  PackedNetwork network_;
  Accumulators last_;
};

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
