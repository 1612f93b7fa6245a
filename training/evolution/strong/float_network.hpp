#pragma once

#include <vector>

#include "engine/network/network.hpp"
#include "engine/storage/bytes.hpp"
#include "engine/support/random.hpp"

namespace damier {

// Where the parts of a strong network lie among its floating-point weights: the first layer as in StrongNetwork, then
// each phase.
struct Layout {
  static constexpr int kSecond = StrongNetwork::kSecondNodes;
  int nodes, phases;

  explicit Layout(const StrongShape& shape) : nodes(shape.nodes()), phases(shape.phases) {}

  [[nodiscard]] int first_size() const { return (StrongNetwork::kInputs + 1) * 2 * nodes; }
  [[nodiscard]] int second_weights(int phase) const { return first_size() + phase * (kSecond * (nodes + 2) + 3); }
  [[nodiscard]] int second_biases(int phase) const { return second_weights(phase) + kSecond * nodes; }
  [[nodiscard]] int output_weights(int phase) const { return second_biases(phase) + kSecond; }
  // The output's bias, then the values of a man and of a king.
  [[nodiscard]] int piece_count(int phase) const { return output_weights(phase) + kSecond; }
  [[nodiscard]] int size() const { return second_weights(phases); }
};

// A strong network in floating point, which is the form that learns.
struct FloatNetwork {
  StrongShape shape;
  std::vector<float> weights;

  void write(ByteWriter& writer) const;
  [[nodiscard]] static FloatNetwork read(ByteReader& reader);
  bool operator==(const FloatNetwork&) const = default;
};

// For each weight, how far it may be from zero: not at all for a square outside its node's sub-board.
[[nodiscard]] std::vector<float> weight_limits(const StrongShape& shape);

// Small random weights, and a count of the pieces in which a king is a man.
[[nodiscard]] FloatNetwork random_float_network(const StrongShape& shape, Random random);

// Whether `wide` has the phases of `narrow` or divides each of them evenly, and has at least its nodes for each
// sub-board.
[[nodiscard]] bool can_widen(const StrongShape& narrow, const StrongShape& wide);
// A network of the wider shape that gives the same output (Net2Net). Its new nodes are random, and count for nothing
// yet.
[[nodiscard]] FloatNetwork widened(const FloatNetwork& narrow, const StrongShape& shape, Random random);

[[nodiscard]] StrongNetwork quantise(const FloatNetwork& network, NTuples tuples = {});
[[nodiscard]] FloatNetwork dequantise(const StrongNetwork& network);

}  // namespace damier
