#pragma once

#include <span>
#include <vector>

#include "engine/network/sub_boards.hpp"
#include "engine/support/random.hpp"

namespace damier {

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
  static constexpr float kLargestWeight = 1e12F;

  float king_value = 2;  // The input for a king, where a man is 1.
  std::vector<float> weights = std::vector<float>(kWeightCount);

  bool operator==(const PaperNetwork&) const = default;
};

// Weights drawn evenly from [-range, range].
[[nodiscard]] PaperNetwork random_paper_network(double range, double king_value, Random random);

// Throws an Error that names the first number that is not finite or is too large.
void check_numbers(const PaperNetwork& network);

}  // namespace damier
