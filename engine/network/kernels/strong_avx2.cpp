#include <immintrin.h>

#include "engine/network/kernels/strong_kernel.hpp"

namespace damier {
namespace {

constexpr int kSumVectors = 8, kSecondVectors = 4;

__m256i load(const void* from, int vector) { return _mm256_load_si256(static_cast<const __m256i*>(from) + vector); }
void store(void* to, int vector, __m256i value) { _mm256_store_si256(static_cast<__m256i*>(to) + vector, value); }

// A negative second sum gives a negative product, which the packing to bytes then clips.
__m256i product(__m256i one, __m256i other) {
  const __m256i limit = _mm256_set1_epi16(kSumLimit);
  const __m256i clipped = _mm256_min_epi16(_mm256_max_epi16(one, _mm256_setzero_si256()), limit);
  return _mm256_mulhrs_epi16(_mm256_slli_epi16(clipped, 15 - kProductShift), _mm256_min_epi16(other, limit));
}

void first_layer(StrongBlock& last, int block, const Changes& changes, std::uint8_t* out) {
  __m256i sums[kSumVectors];
#pragma GCC unroll 8
  for (int v = 0; v < kSumVectors; ++v) sums[v] = load(last.sums, v);
  for (int piece = 0; piece < changes.gone_count; ++piece) {
#pragma GCC unroll 8
    for (int v = 0; v < kSumVectors; ++v) sums[v] = _mm256_sub_epi16(sums[v], load(changes.gone[piece] + block, v));
  }
  for (int piece = 0; piece < changes.come_count; ++piece) {
#pragma GCC unroll 8
    for (int v = 0; v < kSumVectors; ++v) sums[v] = _mm256_add_epi16(sums[v], load(changes.come[piece] + block, v));
  }
#pragma GCC unroll 8
  for (int v = 0; v < kSumVectors; ++v) store(last.sums, v, sums[v]);
#pragma GCC unroll 2
  for (int v = 0; v < kSumVectors / 2; v += 2) {
    const __m256i bytes = _mm256_packus_epi16(product(sums[v], sums[v + 4]), product(sums[v + 1], sums[v + 5]));
    store(out, v / 2, _mm256_permute4x64_epi64(bytes, 0b11'01'10'00));
  }
}

std::int32_t total(__m256i eight) {
  const __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
  const __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
  return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
}

}  // namespace

std::int32_t run_strong_avx2(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board) {
  const Changes changes(layers, last, board);
  alignas(32) std::uint8_t first[StrongLayers::kMaxBlocks * StrongBlock::kNodes];
  for (int block = 0; block < layers.blocks; ++block)
    first_layer(last.blocks[block], block, changes, first + block * StrongBlock::kNodes);

  // Each step takes four first nodes into all 32 sums.
  const StrongPhase& phase = phase_of(layers, board);
  __m256i sums[kSecondVectors];
#pragma GCC unroll 4
  for (int v = 0; v < kSecondVectors; ++v) sums[v] = load(phase.biases, v);
#pragma GCC unroll 4
  for (int node = 0; node < layers.blocks * StrongBlock::kNodes; node += 4) {
    std::int32_t four = 0;
    __builtin_memcpy(&four, first + node, sizeof four);
#pragma GCC unroll 4
    for (int v = 0; v < kSecondVectors; ++v) {
      const __m256i pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(four), load(phase.weights, node + v));
      sums[v] = _mm256_add_epi32(sums[v], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
  }

  __m256i lead = _mm256_setzero_si256();
#pragma GCC unroll 4
  for (int v = 0; v < kSecondVectors; ++v) {
    const __m256i positive = _mm256_max_epi32(_mm256_srai_epi32(sums[v], kSecondShift), _mm256_setzero_si256());
    const __m256i second = _mm256_min_epi32(positive, _mm256_set1_epi32(kSecondLimit));
    // Both factors fit in 16 bits, and one has zeros above them.
    lead = _mm256_add_epi32(lead, _mm256_madd_epi16(second, load(phase.output_weights, v)));
  }
  return total(lead) + piece_count(phase, board);
}

}  // namespace damier
