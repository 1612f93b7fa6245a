#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "engine/endgames/format/slice.hpp"
#include "engine/endgames/format/table_value.hpp"
#include "engine/support/huge_pages.hpp"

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
  // That of a king's step to the position.
  [[nodiscard]] TableValue before_king_step() const { return kValuesBeforeKingStep[code_]; }

  // Null if there is none like this one.
  [[nodiscard]] const Entry* first_in(const Entry* begin, const Entry* end) const {
    return static_cast<const Entry*>(std::memchr(begin, code_, static_cast<std::size_t>(end - begin)));
  }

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
  static constexpr auto kValuesBeforeKingStep = [] {
    std::array<TableValue, 256> values = kValues;
    for (TableValue& value : values) value = value.before_king_step();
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

// A subslice's table while it is being solved: an entry for each number of its index.
class WorkingTable {
 public:
  explicit WorkingTable(const Subslice& subslice);

  [[nodiscard]] const Subslice& subslice() const { return subslice_; }
  [[nodiscard]] const Slice& slice() const { return subslice_.slice; }
  [[nodiscard]] const SliceIndex& index() const { return index_; }
  [[nodiscard]] Entry& operator[](std::uint32_t number) { return entries_[number]; }
  [[nodiscard]] Entry operator[](std::uint32_t number) const { return entries_[number]; }
  [[nodiscard, gnu::always_inline]] TableValue value(const Position& position) const {
    return entries_[index_.of(position.seen_by_mover())].value();
  }

  // Every placement, by rank.
  [[nodiscard]] std::span<const Squares> own_kings() const { return own_kings_; }

  // A man's step takes a block out of the table if it crowns, or changes the leader of a subslice.
  [[nodiscard]] bool holds(const Block& block) const {
    const auto fits = [](int leader, int given) {
      return given == Subslice::kAnywhere ? leader < kSquaresForMen : leader == given;
    };
    return fits(leader_of_black(block.own_men), subslice_.own_leader) &&
           fits(leader_of_white(block.other_men), subslice_.other_leader);
  }
  // The block's first entry, or null if it is not held.
  [[nodiscard]] const Entry* find(const Block& block) const {
    return holds(block) ? &entries_[index_.block(block.own_men, block.other_men)] : nullptr;
  }

  // All blocks, in stages by how far their men have come, the furthest first: a man's step leads to the stage before.
  [[nodiscard]] std::vector<std::vector<Block>> stages() const;

  // Calls visit(position, number) for each position of the block.
  template <typename Visit>
  void for_each_position(const Block& block, const Visit& visit) const {
    const Squares men = block.own_men | block.other_men;
    const std::uint32_t first = index_.block(block.own_men, block.other_men);
    for (const Squares other_kings : lines_in_turn_) {
      if ((other_kings & men).any()) continue;
      std::uint32_t number = first + index_.line(other_kings);
      for (const Squares own_kings : own_kings_) {
        if ((own_kings & (men | other_kings)).none()) visit(block.with_kings(own_kings, other_kings), number);
        ++number;
      }
    }
  }

  // Calls visit(own kings, other kings) for each position that has this entry, in the block that begins at `first`.
  template <typename Visit>
  void for_each_with(Entry entry, std::uint32_t first, const Visit& visit) const {
    const auto in_a_line = static_cast<std::uint32_t>(own_kings_.size());
    const auto scan = [&](std::uint32_t from, std::uint32_t count) {
      const Entry *const block = &entries_[first], *const end = block + from + count;
      for (const Entry* found = entry.first_in(block + from, end); found != nullptr;
           found = entry.first_in(found + 1, end)) {
        const auto number = static_cast<std::uint32_t>(found - block);
        visit(own_kings_[number % in_a_line], other_kings_[number / in_a_line]);
      }
    };
    if (slice().own_kings < 2) return scan(0, index_.block_size());  // The lines are too short to take one by one.
    for (const Squares other_kings : lines_in_turn_) scan(index_.line(other_kings), in_a_line);
  }

 private:
  Subslice subslice_;
  SliceIndex index_;
  std::vector<Squares> own_kings_, other_kings_;
  // A line's neighbours in the mirror are a column there. In this order of the other side's kings, one column follows
  // the next, and so shares its place in the processor's cache.
  std::vector<Squares> lines_in_turn_;
  HugePageVector<Entry> entries_;
};

}  // namespace damier
