#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/network/packed_network.hpp"

namespace damier {

// Values the leaves of a search, and runs the network only when it has to.
class LeafEvaluator {
 public:
  explicit LeafEvaluator(const PackedNetwork& network)
      : network_(network),
        max_positional_(network.max_positional()),
        last_(network.empty_accumulators()),
        leaves_(1 << kSlotBits) {}

  [[nodiscard]] Lead material(const Position& position) const { return network_.material(position); }
  // No position with that material has a smaller lead.
  [[nodiscard]] Lead min_lead(Lead material) const { return material - max_positional_; }

  // The mover's lead, or a bound on it where the material alone puts it outside the window.
  [[nodiscard, gnu::always_inline]] Lead lead(const Position& position, Lead material, Lead alpha, Lead beta) {
    if (const Lead upper = material + max_positional_; upper <= alpha) return upper;
    if (const Lead lower = min_lead(material); lower >= beta) return lower;
    const Position view = position.seen_by_mover();
    Leaf& leaf = leaves_[slot_of(view)];
    if (((leaf.own ^ view.own) | (leaf.other ^ view.other) | (leaf.kings ^ view.kings)).any())
      leaf = {view.own, view.other, view.kings, material + network_.positional(view, last_)};
    return leaf.lead;
  }

 private:
  // A larger table finds few more leaves, and pushes the weights out of the processor's first cache.
  static constexpr int kSlotBits = 11;

  struct Leaf {
    Squares own, other, kings;
    Lead lead;
  };

  static std::size_t slot_of(const Position& view) {
    const std::uint64_t key =
        std::uint64_t{view.own.bits() ^ std::rotl(view.kings.bits(), 11)} << 32 | view.other.bits();
    return static_cast<std::size_t>((key ^ key >> 29) * 0x9e3779b97f4a7c15 >> (64 - kSlotBits));
  }

  const PackedNetwork& network_;
  const Lead max_positional_;
  Accumulators last_;
  std::vector<Leaf> leaves_;
};

}  // namespace damier
