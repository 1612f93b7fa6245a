#pragma once

#include <cassert>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/network/kernels/kernel.hpp"
#include "engine/network/network.hpp"
#include "engine/rules/position.hpp"
#include "engine/support/huge_pages.hpp"

namespace damier {

// Those that this processor can run, the fastest last.
[[nodiscard]] std::vector<const Kernel*> usable_kernels();

// Throws an Error if there is none of that name, or this processor cannot run it.
[[nodiscard]] const Kernel& kernel_named(std::string_view name);

// The one that DAMIER_SIMD names, if it is set.
[[nodiscard]] const Kernel* forced_kernel();
// That one, or else the fastest.
[[nodiscard]] const Kernel& chosen_kernel();

// One side's pieces as the kernels take them.
[[nodiscard]] constexpr PieceBits piece_bits(Squares side, Squares kings) {
  return (side - kings).bits() | PieceBits{(side & kings).bits()} << 32;
}

// The leads that a search must know exactly. Beyond them a strong network saves the look-ups in its n-tuples.
struct LeadWindow {
  std::int32_t low = INT32_MIN, high = INT32_MAX;  // In units of StrongNetwork::kLeadUnit.
};

// A strong network made ready for a kernel. It never changes, so threads may share it.
class PackedStrong {
 public:
  PackedStrong(const StrongNetwork& network, const Kernel& kernel);

  [[nodiscard]] StrongAccumulator empty_board() const;

  // In units of StrongNetwork::kLeadUnit. The nearer `last` is to this board the sooner it is done; the result is the
  // same. One `last` serves one side to move.
  [[nodiscard]] std::int32_t lead(const Position& position, StrongAccumulator& last, LeadWindow window = {}) const {
    const std::uint64_t pieces = position.own.bits() | std::uint64_t{position.other.bits()} << 32;
    const std::uint64_t kings = pieces & position.kings.bits() * 0x100000001ULL;
    return run_(
        *layers_, last,
        {pieces ^ kings, kings, position.side == Colour::black ? 0 : kSquareCount - 1, window.low, window.high});
  }

 private:
  std::vector<StrongBlock> rows_;
  std::vector<StrongGroup> groups_;
  std::vector<StrongPhase> phases_;
  std::vector<TuplePlaces> tuple_keys_;
  std::unique_ptr<std::int8_t, HugePageDeleter> tuple_weights_;  // A vector would clear them first.
  std::unique_ptr<StrongLayers> layers_;
  decltype(Kernel::run_strong) run_;
};

// What one thread remembers of the boards that it gave a network last, for each side to move.
struct Accumulators {
  std::array<PaperAccumulator, 2> paper;
  std::array<StrongAccumulator, 2> strong;
};

// A network of either kind, made ready for a kernel. It never changes, so threads may share it.
class PackedNetwork {
 public:
  explicit PackedNetwork(const Network& network, const Kernel& kernel = chosen_kernel());

  [[nodiscard]] bool is_paper() const { return paper_ != nullptr; }
  [[nodiscard]] Accumulators empty_accumulators() const;

  // The lead is the sum of two parts, of which the first is cheap and the second is never larger than
  // max_positional(). Only a paper network has such a bound; all of a strong one's lead is positional.
  // The sum of the inputs, with the output node's bias:
  [[nodiscard]] Lead material(const Position& position) const {
    if (!paper_) return 0;
    const auto [own, other, kings, side] = position;
    return bias_ + static_cast<float>(surplus(own - kings, other - kings)) +
           static_cast<float>(surplus(own & kings, other & kings)) * king_value_;
  }
  // What the hidden layers add. The nearer `last` is to this board the sooner it is done; the result is the same.
  [[nodiscard]] Lead positional(const Position& position, Accumulators& last, LeadWindow window = {}) const {
    if (paper_) {
      const auto [own, other, kings, side] = position.seen_by_mover();
      return run_paper_(*paper_, last.paper[index(position.side)], piece_bits(own, kings), piece_bits(other, kings));
    }
    return static_cast<Lead>(strong_->lead(position, last.strong[index(position.side)], window)) /
           StrongNetwork::kLeadUnit;
  }
  [[nodiscard]] Lead max_positional() const { return max_positional_; }

  [[nodiscard]] Lead lead(const Position& position, Accumulators& last, LeadWindow window = {}) const {
    const Lead part = positional(position, last, window);
    // The incremental sums are those of the whole board. A sample of the positions is enough to show a drift.
    assert(position.hash() % 64 != 0 || part == positional_afresh(position, window));
    return material(position) + part;
  }

 private:
  [[nodiscard]] Lead positional_afresh(const Position& position, LeadWindow window) const {
    Accumulators empty = empty_accumulators();
    return positional(position, empty, window);
  }

  std::unique_ptr<PackedLayers> paper_;
  decltype(Kernel::run_paper) run_paper_;
  float king_value_ = 0, bias_ = 0, max_positional_ = std::numeric_limits<Lead>::infinity();
  std::optional<PackedStrong> strong_;
};

}  // namespace damier
