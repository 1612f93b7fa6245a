#pragma once

#include <vector>

#include "engine/endgames/format/slice_index.hpp"
#include "engine/endgames/solver/entry.hpp"

namespace damier {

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
