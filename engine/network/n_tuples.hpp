#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/squares.hpp"

namespace damier {

// The sub-boards of an n-tuple network (Lucas, 2008). Each has a table, with a weight for what stands on its squares.
// There are too many ways to fill those, so the table is indexed by their Zobrist hash.
struct TupleShape {
  static constexpr int kMaxTuples = 32;
  static constexpr int kMinIndexBits = 1, kMaxIndexBits = 22;
  static constexpr std::size_t kMaxWeights = 15 << 20;  // With them a network fits in its file.

  // All sub-boards of one size whose top row and left column are multiples of the stride.
  struct SubBoards {
    int rows, columns, stride;
    bool operator==(const SubBoards&) const = default;
  };

  std::vector<SubBoards> sub_boards;  // Empty for a network without n-tuples.
  int index_bits = 0;                 // Of each table.

  // From a text such as "5x5,4x8/2", in which 2 is a stride. Throws an Error if it is bad, or passes a limit.
  [[nodiscard]] static TupleShape parse(std::string_view text, int index_bits);
  [[nodiscard]] std::string text() const;

  // The squares of each, in the order of the list, then from top to bottom and from left to right.
  [[nodiscard]] std::vector<Squares> tuples() const;
  [[nodiscard]] std::size_t weight_count() const { return tuples().size() << index_bits; }

  // The Zobrist keys, as [input][tuple], for the inputs of a strong network and last its bias. A position's weights are
  // at the XOR of its inputs' keys. That of the bias is where the table begins. Network files depend on these numbers.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> keys() const;

  bool operator==(const TupleShape&) const = default;
};

// A network's lead is that of its layers, plus one weight of each n-tuple.
struct NTuples {
  static constexpr int kUnit = 256;  // The weight that stands for a man.

  TupleShape shape;
  std::vector<std::int8_t> weights = std::vector<std::int8_t>(shape.weight_count());  // Table after table.

  bool operator==(const NTuples&) const = default;
};

}  // namespace damier
