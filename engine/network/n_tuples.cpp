#include "engine/network/n_tuples.hpp"

#include "engine/network/network.hpp"
#include "engine/support/error.hpp"

namespace damier {

TupleShape TupleShape::parse(std::string_view text, int index_bits) {
  TupleShape shape{.index_bits = index_bits};
  const std::string lower = lower_case(text);
  for (const std::string_view item : split(lower, ',')) {
    const std::vector<std::string_view> parts = split(item, '/'), sides = split(parts.front(), 'x');
    if (parts.size() > 2 || sides.size() != 2)
      throw Error("expected ROWSxCOLUMNS or ROWSxCOLUMNS/STRIDE, as in 4x8/2, not {}", in_quotes(item));
    const auto number = [](std::string_view name, std::string_view word, int min) {
      return static_cast<int>(parse_integer(name, trim(word), min, 8));
    };
    shape.sub_boards.push_back({number("a sub-board's rows", sides[0], 2), number("a sub-board's columns", sides[1], 2),
                                parts.size() == 2 ? number("a stride", parts[1], 1) : 1});
    if (std::ssize(shape.tuples()) > kMaxTuples)
      throw Error("{} makes more n-tuples than the limit of {}", in_quotes(text), kMaxTuples);
  }
  if (shape.weight_count() > kMaxWeights)
    throw Error("{} n-tuples with {} index bits have {} weights, and the limit is {}", shape.tuples().size(),
                index_bits, shape.weight_count(), kMaxWeights);
  return shape;
}

std::string TupleShape::text() const {
  std::vector<std::string> items;
  for (const auto& [rows, columns, stride] : sub_boards)
    items.push_back(fmt::format("{}x{}{}", rows, columns, stride == 1 ? "" : fmt::format("/{}", stride)));
  return join(items, ",");
}

std::vector<Squares> TupleShape::tuples() const {
  std::vector<Squares> all;
  for (const auto& [rows, columns, stride] : sub_boards)
    for (int top = 0; top + rows <= 8; top += stride)
      for (int left = 0; left + columns <= 8; left += stride) all.push_back(squares_within(top, left, rows, columns));
  return all;
}

std::vector<std::vector<std::uint32_t>> TupleShape::keys() const {
  constexpr int kInputs = StrongNetwork::kInputs;
  std::vector<std::vector<std::uint32_t>> all(kInputs + 1);
  std::uint32_t number = 0;
  for (const Squares tuple : tuples()) {
    for (int input = 0; input < kInputs; ++input) {
      const auto key = static_cast<std::uint32_t>(scramble(number * kInputs + input + 1) >> (64 - index_bits));
      all[input].push_back(tuple.has(square_at(input % kSquareCount)) ? key : 0);
    }
    all[kInputs].push_back(number++ << index_bits);
  }
  return all;
}

}  // namespace damier
