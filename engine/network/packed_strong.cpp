#include "engine/network/packed_strong.hpp"

#include <algorithm>

namespace damier {
namespace {

static_assert(StrongShape::kMaxNodes == StrongLayers::kMaxBlocks * StrongBlock::kNodes);
static_assert(StrongNetwork::kSecondNodes == StrongPhase::kNodes);

StrongPhase packed_phase(const StrongNetwork::Phase& phase, int nodes, int fan) {
  StrongPhase packed{.output_bias = phase.output_bias, .man_value = phase.man_value, .king_value = phase.king_value};
  for (int second = 0; second < StrongPhase::kNodes; ++second)
    for (int group = 0; group < nodes; group += fan)
      for (int first = group; first < std::min(group + fan, nodes); ++first)
        packed.weights[group * StrongPhase::kNodes + second * fan + first - group] =
            phase.weights[second * nodes + first];
  std::ranges::copy(phase.biases, packed.biases);
  std::ranges::copy(phase.output_weights, packed.output_weights);
  return packed;
}

}  // namespace

PackedStrong::PackedStrong(const StrongNetwork& network, const Kernel& kernel)
    : layers_(std::make_unique<StrongLayers>()), run_(kernel.run_strong) {
  constexpr int kBlockNodes = StrongBlock::kNodes;
  const int nodes = network.shape.nodes();
  const int blocks = (nodes + kBlockNodes - 1) / kBlockNodes;
  rows_.resize((StrongNetwork::kInputs + 1) * blocks);
  auto weight = network.first.begin();
  for (int input = 0; input <= StrongNetwork::kInputs; ++input)
    for (int sum = 0; sum < 2; ++sum, weight += nodes)
      for (int node = 0; node < nodes; node += kBlockNodes)
        std::copy_n(weight + node, std::min(kBlockNodes, nodes - node),
                    rows_[input * blocks + node / kBlockNodes].sums + sum * kBlockNodes);
  phases_.reserve(network.phases.size());
  for (const auto& phase : network.phases) phases_.push_back(packed_phase(phase, nodes, kernel.strong_fan));

  layers_->blocks = blocks;
  layers_->rows = rows_.data();
  for (int pieces = 0; pieces <= kSquareCount; ++pieces)
    layers_->phases[pieces] = &phases_[network.shape.phase_of(std::min(pieces, 2 * kMaxPiecesASide))];
}

StrongAccumulator PackedStrong::empty_board() const {
  StrongAccumulator sums{};
  std::copy_n(rows_.end() - layers_->blocks, layers_->blocks, sums.blocks);
  return sums;
}

}  // namespace damier
