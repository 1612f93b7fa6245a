#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/endgames/format/slice.hpp"
#include "engine/endgames/format/table_value.hpp"

namespace damier {

// What the solver knows about a position, in one byte.
class Entry {
 public:
  constexpr Entry() = default;  // A gap in the index.

  // The mover must capture, so smaller tables have the answer.
  [[nodiscard]] static constexpr Entry capture(Outcome outcome) { return Entry(kDrawnCapture + sign(outcome)); }
  // Not known to be won, and so many moves are not known to lose. Whatever stays open is a draw.
  [[nodiscard]] static constexpr Entry open(int escapes) { return Entry(kNoEscape + escapes); }
  [[nodiscard]] static constexpr Entry decided(Outcome outcome, int distance) {
    return Entry(kFirstDecided + 2 * distance + (outcome == Outcome::win ? 1 : 0));
  }

  [[nodiscard]] constexpr bool is_quiet() const { return code_ > kNoEscape; }
  [[nodiscard]] constexpr bool is_open() const { return code_ > kNoEscape && code_ < kFirstDecided; }
  [[nodiscard]] constexpr int escapes() const { return code_ - kNoEscape; }
  [[nodiscard]] TableValue value() const { return kValues[code_]; }

 private:
  static constexpr int kDrawnCapture = 2, kNoEscape = 3, kFirstDecided = 32;
  static constexpr auto kValues = [] {
    std::array<TableValue, 256> values{};
    for (const Outcome outcome : {Outcome::loss, Outcome::win}) {
      values[kDrawnCapture + sign(outcome)] = {outcome, 1};
      for (int distance = 0; distance <= kKingStepsToDraw; ++distance)
        values[kFirstDecided + 2 * distance + (outcome == Outcome::win ? 1 : 0)] = {outcome, distance};
    }
    return values;
  }();

  constexpr explicit Entry(int code) : code_(static_cast<std::uint8_t>(code)) {}

  std::uint8_t code_ = 0;
};

// Where the men stand, with Black to move. Kings' steps change nothing of it.
struct Block {
  Squares own_men, other_men;

  // The same men when it is the other side's turn.
  [[nodiscard]] Block turned() const { return {other_men.rotated(), own_men.rotated()}; }
  [[nodiscard]] Position with_kings(Squares own_kings, Squares other_kings) const {
    return {own_men | own_kings, other_men | other_kings, own_kings | other_kings};
  }
};

// A slice's table while it is being solved: an entry for each number of its index.
class WorkingTable {
 public:
  explicit WorkingTable(const Slice& slice);

  [[nodiscard]] const Slice& slice() const { return slice_; }
  [[nodiscard]] const SliceIndex& index() const { return index_; }
  [[nodiscard]] Entry& operator[](std::uint32_t number) { return entries_[number]; }
  [[nodiscard]] Entry operator[](std::uint32_t number) const { return entries_[number]; }
  [[nodiscard, gnu::always_inline]] TableValue value(const Position& position) const {
    return entries_[index_.of(position.seen_by_mover())].value();
  }

  // All blocks, in stages by how far their men have come, the furthest first: a man's step leads to the stage before.
  [[nodiscard]] std::vector<std::vector<Block>> stages() const;

  // Calls visit(position, number) for each position of the block.
  template <typename Visit>
  void for_each_position(const Block& block, const Visit& visit) const {
    const Squares men = block.own_men | block.other_men;
    const std::uint32_t first = index_.block(block.own_men, block.other_men);
    for (const Squares other_kings : other_kings_) {
      if ((other_kings & men).any()) continue;
      std::uint32_t number = first + index_.line(other_kings);
      for (const Squares own_kings : own_kings_) {
        if ((own_kings & (men | other_kings)).none()) visit(block.with_kings(own_kings, other_kings), number);
        ++number;
      }
    }
  }

 private:
  Slice slice_;
  SliceIndex index_;
  std::vector<Squares> own_kings_, other_kings_;  // Every placement, by rank.
  std::vector<Entry> entries_;
};

}  // namespace damier
