#include "engine/network/packed_paper.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace damier {
namespace {

// A power of two so coarse that every multiple of it up to `largest_sum` is a float. Sums of such multiples are
// exact, so a sum that is updated piece by piece does not depend on the boards that came before.
double exact_grid(double largest_sum) {
  int exponent = 0;
  std::frexp(std::max(largest_sum * 1.001, 1e-3), &exponent);
  return std::ldexp(1.0, exponent - std::numeric_limits<float>::digits);
}

void pack_first_layer(const PaperNetwork& network, PackedLayers& layers) {
  const float* bias = network.weights.data();
  for (int node = 0; node < PaperNetwork::kFirstNodes; ++node) {
    const Squares squares = kSubBoards[node].squares;
    const std::span<const float> weights(bias + 1, squares.count());
    // Halfway through an update a square may hold both a man and a king.
    double largest_sum = std::abs(*bias);
    for (const double weight : weights) largest_sum += std::abs(weight) * (1 + std::abs(network.king_value));
    const double grid = exact_grid(largest_sum);
    const auto on_grid = [grid](double value) { return static_cast<float>(std::rint(value / grid) * grid); };

    layers.first_biases[node] = on_grid(*bias);
    auto weight = weights.begin();
    for (const Square square : squares) {
      layers.piece_rows[index(square)][node] = on_grid(*weight);
      layers.piece_rows[kSquareCount + index(square)][node] = on_grid(double{*weight++} * network.king_value);
    }
    bias += 1 + weights.size();
  }
}

struct DenseShape {
  int inputs, nodes, padded_nodes;
};

void pack_dense_layer(const float* from, DenseShape shape, int fan, float* weights, float* biases) {
  for (int node = 0; node < shape.nodes; ++node) {
    biases[node] = *from++;
    for (int group = 0; group < shape.inputs; group += fan)
      for (int input = group; input < std::min(group + fan, shape.inputs); ++input)
        weights[group * shape.padded_nodes + node * fan + input - group] = *from++;
  }
}

}  // namespace

PackedPaper::PackedPaper(const PaperNetwork& network, const Kernel& kernel)
    : layers_(std::make_unique<PackedLayers>()),
      run_(kernel.run_paper),
      king_value_(network.king_value),
      bias_(network.weights[PaperNetwork::kOutputStart]) {
  const float* const weights = network.weights.data();
  pack_first_layer(network, *layers_);
  pack_dense_layer(weights + PaperNetwork::kSecondStart,
                   {PaperNetwork::kFirstNodes, PaperNetwork::kSecondNodes, PackedLayers::kSecond}, kernel.fan,
                   layers_->second_weights, layers_->second_biases);
  pack_dense_layer(weights + PaperNetwork::kThirdStart,
                   {PaperNetwork::kSecondNodes, PaperNetwork::kThirdNodes, PackedLayers::kThird}, kernel.fan,
                   layers_->third_weights, layers_->third_biases);
  std::copy_n(weights + PaperNetwork::kOutputStart + 1, PaperNetwork::kThirdNodes, layers_->output_weights);

  constexpr float kRoomForRounding = 1.00001F;
  for (const float weight : layers_->output_weights) reach_ += std::abs(weight) * kRoomForRounding;
}

PaperAccumulator PackedPaper::empty_board() const {
  PaperAccumulator first{};
  std::ranges::copy(layers_->first_biases, first.sums);
  return first;
}

}  // namespace damier
