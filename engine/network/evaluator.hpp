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

  // The score may be rough if it is not between `low` and `high`.
  [[nodiscard]] Score score(const Position& position, Score low = -kInfinite, Score high = kInfinite) {
    constexpr auto kMaxScore = static_cast<float>(kMaxEvaluation);
    // A point of room on each side allows for the rounding.
    const Lead lead = network_.lead(position, last_, {lead_of(low - 1), lead_of(high + 1)});
    return static_cast<Score>(std::clamp(100 * (lead - offset_), -kMaxScore, kMaxScore));
  }

 private:
  [[nodiscard]] static std::int32_t lead_of(Score score) {
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(std::int64_t{score} * (StrongNetwork::kLeadUnit / 100 + 1), INT32_MIN, INT32_MAX));
  }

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

  // As the Evaluator's.
  [[nodiscard]] Score score(const Position& position, std::uint64_t hash, Score low = -kInfinite,
                            Score high = kInfinite) {
    std::uint64_t& entry = entries_[place_of(hash)];
    const auto is_within = [&](Score score) { return score >= low && score <= high; };
    if (const Score kept = static_cast<std::int16_t>(entry);
        (entry ^ hash) <= (kRough | kScoreBits) && ((entry & kRough) == 0 || !is_within(kept)))
      return kept;
    const Score score = evaluator_.score(position, low, high);
    entry = (hash & ~(kRough | kScoreBits)) | (is_within(score) ? 0 : kRough) | static_cast<std::uint16_t>(score);
    return score;
  }

 private:
  static constexpr std::uint64_t kScoreBits = 0xffff, kRough = 0x10000;  // The rest of an entry is that of the hash.

  [[nodiscard]] std::size_t place_of(std::uint64_t hash) const { return static_cast<std::size_t>(hash) & mask_; }

  Evaluator evaluator_;
  std::vector<std::uint64_t> entries_;
  std::size_t mask_;
};

}  // namespace damier
