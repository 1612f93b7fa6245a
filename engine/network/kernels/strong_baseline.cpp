#include "engine/network/kernels/strong_kernel.hpp"

// Plain loops, which the compiler turns into SSE2 or NEON.
namespace damier {
namespace {

template <typename Integer>
Integer clipped(Integer value, Integer limit) {
  return value < 0 ? Integer{0} : value > limit ? limit : value;
}

}  // namespace

std::int32_t run_strong_baseline(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board) {
  constexpr int kNodes = StrongBlock::kNodes;
  const Changes changes(layers, last, board);
  const StrongPhase& phase = phase_of(layers, board);
  std::int32_t second[StrongPhase::kNodes] = {};
  for (int block = 0; block < layers.blocks; ++block) {
    StrongBlock now = last.blocks[block];
    const auto add = [&](const StrongBlock& row, int sign) {
      for (int sum = 0; sum < 2 * kNodes; ++sum)
        now.sums[sum] = static_cast<std::int16_t>(now.sums[sum] + sign * row.sums[sum]);
    };
    for (int piece = 0; piece < changes.gone_count; ++piece) add(changes.gone[piece][block], -1);
    for (int piece = 0; piece < changes.come_count; ++piece) add(changes.come[piece][block], 1);
    last.blocks[block] = now;

    std::int16_t first[kNodes];
    for (int node = 0; node < kNodes; ++node) {
      const int product =
          clipped<std::int16_t>(now.sums[node], kSumLimit) * clipped<std::int16_t>(now.sums[kNodes + node], kSumLimit);
      first[node] = static_cast<std::int16_t>((product + (1 << (kProductShift - 1))) >> kProductShift);
    }
    const std::int8_t* weights = phase.weights + block * kNodes * StrongPhase::kNodes;
    for (std::int32_t& sum : second) {
      std::int32_t part = 0;
      for (int node = 0; node < kNodes; ++node) part += first[node] * weights[node];
      sum += part;
      weights += kNodes;
    }
  }
  std::int32_t lead = piece_count(phase, board);
  for (int node = 0; node < StrongPhase::kNodes; ++node)
    lead += clipped((second[node] + phase.biases[node]) >> kSecondShift, kSecondLimit) * phase.output_weights[node];
  return lead;
}

}  // namespace damier
