#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>

#include "engine/support/huge_pages.hpp"

namespace damier {

// What is known about one claim in one position.
struct ProofNumber {
  static constexpr float kInfinite = std::numeric_limits<float>::infinity();

  float number = 0;             // An estimate of the work that a proof needs: 0 if it has one, infinite if it fails.
  std::uint16_t plies = 0;      // A proof's longest line.
  std::uint8_t king_steps = 0;  // The most plies that a proof takes to its first capture or man's move, with that one.
  bool by_repetition = false;   // It rests on a position that comes again, or on the length of the line that led here.

  [[nodiscard]] bool is_proved() const { return number == 0 && !by_repetition; }
};

// The transposition table of the proof search. Threads share it without locks: an entry's key is stored XORed with its
// data, so that an entry which two threads wrote half of matches no position (Hyatt and Mann, 2002).
class ProofTable {
 public:
  // Throws an Error if that much memory cannot be had.
  explicit ProofTable(std::uint64_t bytes);

  // Takes no time: the entries of earlier searches match no key, and are the first to be replaced.
  void clear() { ++epoch_; }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&buckets_[place_of(key)]); }
  [[nodiscard]] std::optional<ProofNumber> probe(std::uint64_t key) const {
    for (const Slot& slot : buckets_[place_of(key)].slots)
      if (const std::uint64_t data = slot.data.load(kRelaxed); (slot.check.load(kRelaxed) ^ data) == check_of(key))
        return std::bit_cast<Packed>(data).unpacked();
    return std::nullopt;
  }
  // `nodes` is the work that it took. A proof is replaced only by one with fewer king steps.
  void store(std::uint64_t key, ProofNumber value, std::uint64_t nodes);

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  struct Packed {
    std::uint64_t number : 32, plies : 10, king_steps : 7, by_repetition : 1, work : 6, epoch : 8;

    [[nodiscard]] ProofNumber unpacked() const {
      return {std::bit_cast<float>(static_cast<std::uint32_t>(number)), static_cast<std::uint16_t>(plies),
              static_cast<std::uint8_t>(king_steps), by_repetition != 0};
    }
  };
  struct Slot {
    std::atomic<std::uint64_t> check, data;
  };
  struct alignas(64) Bucket {
    std::array<Slot, 4> slots;
  };

  [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
    return static_cast<std::size_t>((key >> 32) * buckets_.size() >> 32);
  }
  [[nodiscard]] std::uint64_t check_of(std::uint64_t key) const { return key + epoch_ * 0x9e3779b97f4a7c15; }

  HugePageVector<Bucket> buckets_;
  std::uint64_t epoch_ = 1;
};

}  // namespace damier
