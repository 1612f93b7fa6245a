#include "engine/network/network.hpp"

#include <cmath>

#include "engine/support/error.hpp"

namespace damier {

PaperNetwork random_paper_network(double range, double king_value, Random random) {
  PaperNetwork network{.king_value = static_cast<float>(king_value)};
  for (float& weight : network.weights) weight = static_cast<float>(random.uniform(-range, range));
  return network;
}

void check_numbers(const PaperNetwork& network) {
  const auto is_usable = [](float value) { return std::abs(value) <= PaperNetwork::kMaxWeight; };
  if (!is_usable(network.king_value)) throw Error("the king's value is not a number between -1e12 and 1e12");
  for (std::size_t place = 0; place < network.weights.size(); ++place)
    if (!is_usable(network.weights[place])) throw Error("weight {} is not a number between -1e12 and 1e12", place + 1);
}

std::vector<int> StrongShape::windows() const {
  std::vector<int> windows;
  for (int board = 0; board < std::ssize(kSubBoards); ++board)
    windows.insert(windows.end(), nodes_by_size[kSubBoards[board].size - kMinSubBoard], board);
  return windows;
}

int StrongShape::nodes() const { return static_cast<int>(windows().size()); }

std::string StrongShape::sub_board_text() const {
  std::vector<std::string> pairs;
  for (int size = kMinSubBoard; size <= 8; ++size)
    if (const int count = nodes_by_size[size - kMinSubBoard]; count > 0)
      pairs.push_back(fmt::format("{}:{}", size, count));
  return join(pairs, ",");
}

void StrongShape::read_sub_boards(std::string_view text) {
  StrongShape read{.nodes_by_size = {}};
  for (const std::string_view pair : split(text, ',')) {
    const std::vector<std::string_view> parts = split(pair, ':');
    if (parts.size() != 2) throw Error("expected SIZE:NODES, as in 4:2, not {}", in_quotes(pair));
    const auto size = parse_integer("a sub-board's size", trim(parts[0]), kMinSubBoard, 8);
    read.nodes_by_size[size - kMinSubBoard] =
        static_cast<int>(parse_integer("a sub-board's nodes", trim(parts[1]), 0, kMaxNodes));
  }
  if (read.nodes() < 1 || read.nodes() > kMaxNodes)
    throw Error("the sub-boards {} have {} nodes in all, not 1 to {}", in_quotes(text), read.nodes(), kMaxNodes);
  nodes_by_size = read.nodes_by_size;
}

StrongNetwork::StrongNetwork(const StrongShape& its_shape)
    : shape(its_shape),
      first((kInputs + 1) * 2 * shape.nodes()),
      phases(shape.phases, {std::vector<std::int8_t>(kSecondNodes * shape.nodes())}) {}

std::size_t StrongNetwork::weight_count() const {
  std::size_t count = phases.size() * (phases.front().weights.size() + 2 * kSecondNodes + 3);
  for (const int window : shape.windows()) count += 2 * (1 + 4 * kSubBoards[window].squares.count());
  return count + tuples.weights.size();
}

void check_numbers(const StrongNetwork& network) {
  for_each_number(network, [](auto number, int unit, double limit) {
    // The second layer's weights have one byte, and every value of it is safe.
    if (sizeof number > 1 && std::abs(static_cast<double>(number)) > limit * unit)
      throw Error("damaged: a weight is out of range");
  });
}

}  // namespace damier
