#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "engine/rules/move.hpp"
#include "engine/rules/score.hpp"
#include "engine/support/huge_pages.hpp"

namespace damier {

// A move's two ends, which is enough to try it first. 0 is none.
using MoveKey = std::uint16_t;
[[nodiscard]] constexpr MoveKey key_of(Move move) {
  return static_cast<MoveKey>(index(move.from()) | index(move.to()) << 5);
}

enum class Bound : std::uint8_t { upper = 1, lower = 2, exact = 3 };

// What an earlier search of a position found. Wins count their plies from that position.
struct TTEntry {
  Score score;
  Bound bound;
  int depth;
  MoveKey best;
};

enum class Kilobytes : std::uint64_t {};
[[nodiscard]] constexpr Kilobytes from_megabytes(int megabytes) {
  return Kilobytes{1024 * static_cast<std::uint64_t>(megabytes)};
}
static_assert(from_megabytes(1 << 22) == Kilobytes{1ULL << 32}, "this is checked in the 32-bit build too");

// Shared by all threads without locks: an entry is one word, so it is read whole or not at all.
class TranspositionTable {
 public:
  // Throws an Error if that much memory cannot be had.
  explicit TranspositionTable(int megabytes) : TranspositionTable(from_megabytes(megabytes)) {}
  // At least 16.
  explicit TranspositionTable(Kilobytes size);

  // Throws the Error that a table of that size would, without touching any memory.
  static void require_memory(Kilobytes size);

  // Empties it. If that much memory cannot be had, it throws an Error and stays as it was.
  void resize(Kilobytes size);

  // Takes no time: each bucket notices when it is next used.
  void clear() { ++epoch_; }
  // Entries of earlier searches become the first to be replaced.
  void begin_search();

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&bucket_of(hash)); }
  [[nodiscard]] std::optional<TTEntry> probe(std::uint64_t hash) const;
  void store(std::uint64_t hash, TTEntry entry);

  [[nodiscard]] std::uint64_t bytes() const { return count_ * sizeof(Bucket); }
  [[nodiscard]] int hashfull() const;

 private:
  struct PackedEntry;
  struct alignas(64) Bucket {
    std::atomic<std::uint64_t> epoch;
    std::array<std::atomic<std::uint64_t>, 7> entries;
  };

  [[nodiscard]] Bucket& bucket_of(std::uint64_t hash) const { return buckets_.get()[(hash >> 32) * count_ >> 32]; }

  std::uint64_t count_ = 0;
  std::unique_ptr<Bucket, HugePageDeleter> buckets_;
  std::uint64_t epoch_ = 0;
  unsigned age_ = 0;
};

}  // namespace damier
