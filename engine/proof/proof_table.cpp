#include "engine/proof/proof_table.hpp"

#include <algorithm>
#include <cassert>

#include "engine/rules/game.hpp"
#include "engine/search/transposition_table.hpp"

namespace damier {
namespace {

// A proof that is lost has to be found again, where a lost estimate only misleads for a while.
constexpr int kWorkOfBeingProved = 3;

std::uint64_t checked(std::uint64_t bytes) {
  TranspositionTable::require_memory(Kilobytes{bytes >> 10});
  return bytes;
}

}  // namespace

ProofTable::ProofTable(std::uint64_t bytes) : buckets_(static_cast<std::size_t>(checked(bytes) / sizeof(Bucket))) {}

void ProofTable::store(std::uint64_t key, ProofNumber value, std::uint64_t nodes) {
  assert(value.number >= 0 && value.king_steps <= kKingStepsToDraw + 1);
  // The position's own entry, or else the one that took the least work, counted in powers of two.
  auto work = static_cast<std::uint64_t>(std::bit_width(nodes));
  auto& slots = buckets_[place_of(key)].slots;
  Slot* victim = slots.data();
  int min_worth = std::numeric_limits<int>::max();
  for (Slot& slot : slots) {
    const std::uint64_t data = slot.data.load(kRelaxed);
    const auto old = std::bit_cast<Packed>(data);
    if ((slot.check.load(kRelaxed) ^ data) == check_of(key)) {
      if (old.unpacked().is_proved() && (!value.is_proved() || value.king_steps >= old.king_steps)) return;
      work = std::max<std::uint64_t>(work, old.work);
      victim = &slot;
      break;
    }
    const int worth =
        old.epoch != (epoch_ & 255) ? -1 : static_cast<int>(old.work) + (old.number == 0 ? kWorkOfBeingProved : 0);
    if (worth >= min_worth) continue;
    min_worth = worth;
    victim = &slot;
  }
  const auto data = std::bit_cast<std::uint64_t>(
      Packed{std::bit_cast<std::uint32_t>(value.number), std::min<unsigned>(value.plies, 1023) & 1023U,
             value.king_steps & 127U, value.by_repetition ? 1U : 0U, work & 63, epoch_ & 255});
  victim->check.store(check_of(key) ^ data, kRelaxed);
  victim->data.store(data, kRelaxed);
}

}  // namespace damier
