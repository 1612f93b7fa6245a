#include "engine/search/transposition_table.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <span>

#include "engine/support/error.hpp"

#ifdef __linux__
#include <unistd.h>
#endif

namespace damier {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr unsigned kAgeMask = 31;
constexpr std::uint64_t kCheckMask = (1 << 24) - 1;

void* allocate_pages(std::uint64_t bytes) {
  if (bytes > std::numeric_limits<std::size_t>::max() / 2) return nullptr;
#ifdef __linux__
  // Linux would promise more than it has, and kill us when we touched it.
  constexpr std::uint64_t kAlwaysThere = 2 << 20;
  if (bytes >= kAlwaysThere &&
      bytes / sysconf(_SC_PAGESIZE) > static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * 9 / 10)
    return nullptr;
#endif
  return allocate_huge_pages(static_cast<std::size_t>(bytes));
}

void* require_pages(std::uint64_t bytes) {
  void* const pages = allocate_pages(bytes);
  if (pages == nullptr) throw Error("there is not enough memory for a Hash of {} MB", bytes >> 20);
  return pages;
}

}  // namespace

struct TranspositionTable::PackedEntry {
  std::uint64_t check : 24;
  std::uint64_t best : 10;
  std::uint64_t depth : 7;
  std::uint64_t bound : 2;  // 0 in an empty entry.
  std::uint64_t age : 5;
  std::int64_t score : 16;

  static PackedEntry in(const std::atomic<std::uint64_t>& slot) {
    return std::bit_cast<PackedEntry>(slot.load(kRelaxed));
  }
  [[nodiscard]] bool is_for(std::uint64_t hash) const { return check == (hash & kCheckMask) && bound != 0; }
};

TranspositionTable::TranspositionTable(Kilobytes size) { resize(size); }

void TranspositionTable::require_memory(Kilobytes size) {
  const std::uint64_t bytes = static_cast<std::uint64_t>(size) * 1024;
  HugePageDeleter{static_cast<std::size_t>(bytes)}(require_pages(bytes));
}

// Memory counts only once it is touched, so the new table is not touched until the old one is gone.
void TranspositionTable::resize(Kilobytes size) {
  assert(size >= Kilobytes{16});
  const std::uint64_t count = static_cast<std::uint64_t>(size) * 1024 / sizeof(Bucket), bytes = count * sizeof(Bucket);
  auto* const pages = static_cast<Bucket*>(require_pages(bytes));
  buckets_ = {pages, HugePageDeleter{static_cast<std::size_t>(bytes)}};
  count_ = count;
  std::uninitialized_value_construct_n(pages, static_cast<std::size_t>(count));
}

void TranspositionTable::begin_search() { age_ = (age_ + 1) & kAgeMask; }

std::optional<TTEntry> TranspositionTable::probe(std::uint64_t hash) const {
  const Bucket& bucket = bucket_of(hash);
  if (bucket.epoch.load(kRelaxed) != epoch_) return std::nullopt;
  for (const auto& slot : bucket.entries)
    if (const PackedEntry packed = PackedEntry::in(slot); packed.is_for(hash))
      return TTEntry{static_cast<Score>(packed.score), static_cast<Bound>(packed.bound), static_cast<int>(packed.depth),
                     static_cast<MoveKey>(packed.best)};
  return std::nullopt;
}

void TranspositionTable::store(std::uint64_t hash, TTEntry entry) {
  assert(entry.depth > 0 && entry.depth <= kMaxDepth);
  assert(entry.score > -kInfinite && entry.score < kInfinite);
  assert(entry.best < 1024 && entry.bound >= Bound::upper && entry.bound <= Bound::exact);
  Bucket& bucket = bucket_of(hash);
  if (bucket.epoch.load(kRelaxed) != epoch_) {
    for (auto& slot : bucket.entries) slot.store(0, kRelaxed);
    bucket.epoch.store(epoch_, kRelaxed);
  }
  // The position's own entry, or an empty one, or else the shallowest and oldest.
  std::atomic<std::uint64_t>* victim = bucket.entries.data();
  int min_worth = std::numeric_limits<int>::max();
  for (auto& slot : bucket.entries) {
    const PackedEntry packed = PackedEntry::in(slot);
    if (packed.bound == 0 || packed.is_for(hash)) {
      if (entry.best == 0) entry.best = static_cast<MoveKey>(packed.best);
      victim = &slot;
      break;
    }
    const int worth = static_cast<int>(packed.depth) - 4 * static_cast<int>((age_ - packed.age) & kAgeMask);
    if (worth >= min_worth) continue;
    min_worth = worth;
    victim = &slot;
  }
  const PackedEntry packed{hash & kCheckMask,
                           entry.best & 1023U,
                           static_cast<unsigned>(entry.depth) & 127U,
                           static_cast<unsigned>(entry.bound) & 3U,
                           age_ & kAgeMask,
                           static_cast<std::int16_t>(entry.score)};
  victim->store(std::bit_cast<std::uint64_t>(packed), kRelaxed);
}

int TranspositionTable::hashfull() const {
  constexpr int kSampledBuckets = 143;  // 1,001 entries.
  int used = 0;
  for (const Bucket& bucket : std::span(buckets_.get(), kSampledBuckets))
    for (const auto& slot : bucket.entries)
      if (const PackedEntry packed = PackedEntry::in(slot); packed.bound != 0 && packed.age == age_)
        used += bucket.epoch.load(kRelaxed) == epoch_ ? 1 : 0;
  return std::min(used, 1000);
}

}  // namespace damier
