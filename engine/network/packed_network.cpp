#include "engine/network/packed_network.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "engine/support/error.hpp"

namespace damier {
namespace {

// A power of two so coarse that every multiple of it up to `max_sum` is a float. Sums of such multiples are
// exact, so a sum that is updated piece by piece does not depend on the boards that came before.
double exact_grid(double max_sum) {
  int exponent = 0;
  std::frexp(std::max(max_sum * 1.001, 1e-3), &exponent);
  return std::ldexp(1.0, exponent - std::numeric_limits<float>::digits);
}

void pack_first_layer(const PaperNetwork& network, PackedLayers& layers) {
  const float* bias = network.weights.data();
  for (int node = 0; node < PaperNetwork::kFirstNodes; ++node) {
    const Squares squares = kSubBoards[node].squares;
    const std::span<const float> weights(bias + 1, squares.count());
    // Halfway through an update a square may hold both a man and a king.
    double max_sum = std::abs(*bias);
    for (const double weight : weights) max_sum += std::abs(weight) * (1 + std::abs(network.king_value));
    const double grid = exact_grid(max_sum);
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

static_assert(StrongShape::kMaxNodes == StrongLayers::kMaxBlocks * StrongBlock::kNodes);
static_assert(StrongNetwork::kSecondNodes == StrongPhase::kNodes);
static_assert(TupleShape::kMaxTuples == TuplePlaces::kTuples);
static_assert(NTuples::kUnit * StrongLayers::kTupleScale == StrongNetwork::kLeadUnit);

int row_of(int input) {
  if (input == StrongNetwork::kInputs) return StrongLayers::kBiasRow;
  const int kind = input / kSquareCount, side = kind / 2;
  return (kind % 2 == 0 ? StrongLayers::kFirstManRow : StrongLayers::kFirstKingRow) + side * kSquareCount +
         input % kSquareCount;
}

// `groups` are zeros, and get the second layer's weights.
StrongPhase packed_phase(const StrongNetwork::Phase& phase, int nodes, int fan, StrongGroup* groups) {
  StrongPhase packed{
      .output_bias = phase.output_bias, .man_value = phase.man_value, .king_value = phase.king_value, .groups = groups};
  const int bits = 32 / fan;
  auto weight = phase.weights.begin();
  for (int second = 0; second < StrongPhase::kNodes; ++second)
    for (int first = 0; first < nodes; ++first)
      groups[first / fan].weights[second] |= (static_cast<std::uint32_t>(*weight++) & ~(~0U << bits))
                                             << first % fan * bits;
  std::ranges::copy(phase.biases, packed.biases);
  std::ranges::copy(phase.output_weights, packed.output_weights);
  return packed;
}

}  // namespace

std::vector<const Kernel*> usable_kernels() {
  std::vector<const Kernel*> kernels{&kBaselineKernel};
#if defined(__x86_64__) || defined(__i386__)
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return kernels;
  if (!__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2")) return kernels;
  kernels.push_back(&kAvx2Kernel);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
    kernels.push_back(__builtin_cpu_supports("avx512vnni") ? &kAvx512VnniKernel : &kAvx512Kernel);
#endif
  return kernels;
}

const Kernel& kernel_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Kernel* kernel : usable_kernels()) {
    if (kernel->name == lower_case(name)) return *kernel;
    names.emplace_back(kernel->name);
  }
  throw Error("there is no kernel {} for this processor, only {}", in_quotes(name), join(names, ", "));
}

const Kernel* forced_kernel() try {
  const char* const name = std::getenv("DAMIER_SIMD");
  return name == nullptr || *name == '\0' ? nullptr : &kernel_named(name);
} catch (const Error& error) {
  throw Error("DAMIER_SIMD: {}", error.what());
}

const Kernel& chosen_kernel() {
  const Kernel* const forced = forced_kernel();
  return forced != nullptr ? *forced : *usable_kernels().back();
}

PackedStrong::PackedStrong(const StrongNetwork& network, const Kernel& kernel)
    : tuple_keys_(StrongLayers::kBiasRow + 1),
      tuple_weights_(HugePageAllocator<std::int8_t>().allocate(network.tuples.weights.size()),
                     {network.tuples.weights.size()}),
      layers_(std::make_unique<StrongLayers>()),
      run_(kernel.run_strong) {
  constexpr int kBlockNodes = StrongBlock::kNodes;
  const int nodes = network.shape.nodes();
  const int blocks = (nodes + kBlockNodes - 1) / kBlockNodes;
  rows_.resize((StrongLayers::kBiasRow + 1) * blocks);
  auto weight = network.first.begin();
  for (int input = 0; input <= StrongNetwork::kInputs; ++input)
    for (int sum = 0; sum < 2; ++sum, weight += nodes)
      for (int node = 0; node < nodes; node += kBlockNodes)
        std::copy_n(weight + node, std::min(kBlockNodes, nodes - node),
                    rows_[row_of(input) * blocks + node / kBlockNodes].sums + sum * kBlockNodes);
  const std::size_t groups = blocks * kBlockNodes / kernel.strong_fan;
  groups_.resize(network.phases.size() * groups);
  phases_.reserve(network.phases.size());
  for (const auto& phase : network.phases)
    phases_.push_back(packed_phase(phase, nodes, kernel.strong_fan, &groups_[phases_.size() * groups]));

  const std::vector<std::vector<std::uint32_t>> keys = network.tuples.shape.keys();
  for (int input = 0; input <= StrongNetwork::kInputs; ++input)
    std::ranges::copy(keys[input], tuple_keys_[row_of(input)].places);
  std::ranges::copy(network.tuples.weights, tuple_weights_.get());

  layers_->tuples = static_cast<int>(keys.front().size());
  layers_->tuple_keys = tuple_keys_.data();
  layers_->tuple_weights = tuple_weights_.get();
  layers_->blocks = blocks;
  layers_->rows = rows_.data();
  for (int pieces = 0; pieces <= kSquareCount; ++pieces)
    layers_->phases[pieces] = &phases_[network.shape.phase_of(std::min(pieces, 2 * kMaxPiecesASide))];
}

StrongAccumulator PackedStrong::empty_board() const {
  StrongAccumulator sums{};
  std::copy_n(rows_.end() - layers_->blocks, layers_->blocks, sums.blocks);
  sums.tuples = tuple_keys_.back();
  return sums;
}

PackedNetwork::PackedNetwork(const Network& network, const Kernel& kernel) : run_paper_(kernel.run_paper) {
  const auto* const paper = std::get_if<PaperNetwork>(&network);
  if (paper == nullptr) {
    strong_.emplace(std::get<StrongNetwork>(network), kernel);
    return;
  }
  paper_ = std::make_unique<PackedLayers>();
  pack_first_layer(*paper, *paper_);
  const float* const weights = paper->weights.data();
  pack_dense_layer(weights + PaperNetwork::kSecondStart,
                   {PaperNetwork::kFirstNodes, PaperNetwork::kSecondNodes, PackedLayers::kSecond}, kernel.fan,
                   paper_->second_weights, paper_->second_biases);
  pack_dense_layer(weights + PaperNetwork::kThirdStart,
                   {PaperNetwork::kSecondNodes, PaperNetwork::kThirdNodes, PackedLayers::kThird}, kernel.fan,
                   paper_->third_weights, paper_->third_biases);
  std::copy_n(weights + PaperNetwork::kOutputStart + 1, PaperNetwork::kThirdNodes, paper_->output_weights);
  bias_ = weights[PaperNetwork::kOutputStart];
  king_value_ = paper->king_value;

  constexpr float kRoomForRounding = 1.00001F;
  max_positional_ = 0;
  for (const float weight : paper_->output_weights) max_positional_ += std::abs(weight) * kRoomForRounding;
}

Accumulators PackedNetwork::empty_accumulators() const {
  Accumulators boards{};
  if (paper_)
    for (PaperAccumulator& board : boards.paper) std::ranges::copy(paper_->first_biases, board.sums);
  if (strong_) boards.strong.fill(strong_->empty_board());
  return boards;
}

}  // namespace damier
