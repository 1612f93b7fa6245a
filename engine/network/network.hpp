#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/network/n_tuples.hpp"
#include "engine/rules/position.hpp"
#include "engine/rules/squares.hpp"
#include "engine/support/random.hpp"

namespace damier {

// A square window on the board, through which a node of the first layer looks.
struct SubBoard {
  int size, top, left;
  Squares squares;
};

[[nodiscard]] constexpr Squares squares_within(int top, int left, int rows, int columns) {
  Squares inside;
  for (const Square square : kAllSquares)
    if (row(square) >= top && row(square) < top + rows && column(square) >= left && column(square) < left + columns)
      inside |= Squares(square);
  return inside;
}

// All 91 from 3x3 to 8x8: the smaller first, then from top to bottom and from left to right.
inline constexpr auto kSubBoards = [] {
  std::array<SubBoard, 91> boards{};
  std::size_t count = 0;
  for (int size = 3; size <= 8; ++size)
    for (int top = 0; top + size <= 8; ++top)
      for (int left = 0; left + size <= 8; ++left)
        boards[count++] = {size, top, left, squares_within(top, left, size, size)};
  return boards;
}();

// Chellapilla and Fogel's spatial network: a node for each sub-board, then 40, 10 and 1, all with tanh.
struct PaperNetwork {
  static constexpr int kFirstNodes = kSubBoards.size();
  static constexpr int kSecondNodes = 40;
  static constexpr int kThirdNodes = 10;

  // Where each layer's numbers start. Node follows node, each with its bias and then a weight for each input.
  static constexpr int kSecondStart = [] {
    int count = 0;
    for (const SubBoard& board : kSubBoards) count += 1 + board.squares.count();
    return count;
  }();
  static constexpr int kThirdStart = kSecondStart + kSecondNodes * (1 + kFirstNodes);
  static constexpr int kOutputStart = kThirdStart + kThirdNodes * (1 + kSecondNodes);
  static constexpr int kWeightCount = kOutputStart + 1 + kThirdNodes;

  // Far beyond anything useful, and small enough that no sum overflows.
  static constexpr float kMaxWeight = 1e12F;

  float king_value = 2;  // The input for a king, where a man is 1.
  std::vector<float> weights = std::vector<float>(kWeightCount);

  bool operator==(const PaperNetwork&) const = default;
};

// Weights drawn evenly from [-range, range].
[[nodiscard]] PaperNetwork random_paper_network(double range, double king_value, Random random);

// Throws an Error that names the first number that is not finite or is too large.
void check_numbers(const PaperNetwork& network);

// How many nodes of the first layer look through each sub-board, and into how many phases the game is cut.
struct StrongShape {
  static constexpr int kMinSubBoard = 3;
  static constexpr int kMaxNodes = 1024;
  static constexpr int kMaxPhases = 8;

  std::array<int, 6> nodes_by_size{0, 4, 0, 4, 0, 120};  // For each sub-board from 3x3 to 8x8.
  int phases = 4;

  // For each node of the first layer, its sub-board's place in kSubBoards.
  [[nodiscard]] std::vector<int> windows() const;
  [[nodiscard]] int nodes() const;
  // By the number of pieces, from 0 in the ending. Four or fewer are the tables' business.
  [[nodiscard]] int phase_of(int pieces) const { return pieces < 5 ? 0 : (pieces - 5) * phases / 20; }

  // The sub-boards as "size:nodes" pairs: "4:2,6:2,8:60". Reading throws an Error for a bad text or too many nodes.
  [[nodiscard]] std::string sub_board_text() const;
  void read_sub_boards(std::string_view text);

  bool operator==(const StrongShape&) const = default;
};

// The spatial network in integers. A node of the first layer is the product of two clipped sums over its sub-board,
// so that it can say "this and that". Each phase has its own second layer and output, which adds the piece count.
struct StrongNetwork {
  static constexpr int kInputs = 4 * kSquareCount;  // The mover's men and kings, then the other side's.
  static constexpr int kSecondNodes = 32;

  // The integer that stands for 1 in each place.
  static constexpr int kSumUnit = 512;
  static constexpr int kFirstUnit = 128;
  static constexpr int kSecondWeightUnit = 64;
  static constexpr int kSecondUnit = 512;
  static constexpr int kOutputWeightUnit = 1024;
  static constexpr int kLeadUnit = kSecondUnit * kOutputWeightUnit;

  // Limits under which no sum overflows, in real numbers.
  static constexpr double kMaxFirst = 2.5, kMaxSecond = 127.0 / kSecondWeightUnit, kMaxOther = 16;

  struct Phase {
    std::vector<std::int8_t> weights;  // [second node][first node]
    std::array<std::int32_t, kSecondNodes> biases{}, output_weights{};
    std::int32_t output_bias = 0, man_value = 0, king_value = 0;

    bool operator==(const Phase&) const = default;
  };

  StrongShape shape;
  // [input, and last the bias][which of the two sums][node]. Zero for a square outside the node's sub-board.
  std::vector<std::int16_t> first;
  std::vector<Phase> phases;
  NTuples tuples;

  // All zeros.
  explicit StrongNetwork(const StrongShape& its_shape = {});

  [[nodiscard]] std::size_t weight_count() const;
  bool operator==(const StrongNetwork&) const = default;
};

// Calls visit(input) for each piece of a position that is seen by its mover.
template <typename Visit>
void for_each_input(const Position& view, Visit visit) {
  int first = 0;
  for (const Squares side : {view.own, view.other}) {
    for (const Square square : side) visit(first + index(square) + (view.kings.has(square) ? kSquareCount : 0));
    first += 2 * kSquareCount;
  }
}

// Calls visit(integer, unit, limit) for each number of the network's layers, in the order of its file.
template <typename Integers, typename Visit>
void for_each_number(Integers& network, Visit visit) {
  using Net = StrongNetwork;
  const std::vector<int> windows = network.shape.windows();
  for (std::size_t place = 0; place < network.first.size(); ++place) {
    const auto input = static_cast<int>(place / (2 * windows.size()));
    const Squares seen = kSubBoards[windows[place % windows.size()]].squares;
    const bool is_seen = input == Net::kInputs || seen.has(square_at(input % kSquareCount));
    visit(network.first[place], Net::kSumUnit, is_seen ? Net::kMaxFirst : 0);
  }
  for (auto& phase : network.phases) {
    for (auto& weight : phase.weights) visit(weight, Net::kSecondWeightUnit, Net::kMaxSecond);
    for (auto& bias : phase.biases) visit(bias, Net::kFirstUnit * Net::kSecondWeightUnit, Net::kMaxOther);
    for (auto& weight : phase.output_weights) visit(weight, Net::kOutputWeightUnit, Net::kMaxOther);
    for (auto* value : {&phase.output_bias, &phase.man_value, &phase.king_value})
      visit(*value, Net::kLeadUnit, Net::kMaxOther);
  }
}

// Throws an Error if a number is past its limit, or a node sees outside its sub-board.
void check_numbers(const StrongNetwork& network);

using Network = std::variant<PaperNetwork, StrongNetwork>;

// What a network's output node sums before its tanh: the mover's lead, in men. It orders positions as the output does,
// and still tells them apart where tanh would round to 1.
using Lead = float;

}  // namespace damier
