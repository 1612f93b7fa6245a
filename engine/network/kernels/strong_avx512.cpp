#include <immintrin.h>

#include "engine/network/kernels/strong_kernel.hpp"

// AVX-512 with VNNI, which multiplies bytes and adds them up in one instruction. Its registers hold all the sums of
// the first layer at once.
namespace damier {
namespace {

constexpr int kVectorsABlock = 4, kSecondVectors = 2;
constexpr int kChains = 4;  // Sums that do not wait for each other.

__m512i load(const void* from, int vector) { return _mm512_load_si512(static_cast<const __m512i*>(from) + vector); }
void store(void* to, int vector, __m512i value) { _mm512_store_si512(static_cast<__m512i*>(to) + vector, value); }

// A negative second sum gives a negative product, which the packing to bytes then clips.
__m512i product(__m512i one, __m512i other) {
  const __m512i limit = _mm512_set1_epi16(kSumLimit);
  const __m512i clipped = _mm512_min_epi16(_mm512_max_epi16(one, _mm512_setzero_si512()), limit);
  return _mm512_mulhrs_epi16(_mm512_slli_epi16(clipped, 15 - kProductShift), _mm512_min_epi16(other, limit));
}

template <int kBlocks>
void first_layer(StrongBlock* last, const Changes& changes, std::uint8_t* out) {
  constexpr int kVectors = kBlocks * kVectorsABlock;
  __m512i sums[kVectors];
#pragma GCC unroll 16
  for (int v = 0; v < kVectors; ++v) sums[v] = load(last, v);
  for (int piece = 0; piece < changes.gone_count; ++piece) {
#pragma GCC unroll 16
    for (int v = 0; v < kVectors; ++v) sums[v] = _mm512_sub_epi16(sums[v], load(changes.gone[piece], v));
  }
  for (int piece = 0; piece < changes.come_count; ++piece) {
#pragma GCC unroll 16
    for (int v = 0; v < kVectors; ++v) sums[v] = _mm512_add_epi16(sums[v], load(changes.come[piece], v));
  }
#pragma GCC unroll 16
  for (int v = 0; v < kVectors; ++v) store(last, v, sums[v]);
#pragma GCC unroll 4
  for (int v = 0; v < kVectors; v += kVectorsABlock) {
    const __m512i bytes = _mm512_packus_epi16(product(sums[v], sums[v + 2]), product(sums[v + 1], sums[v + 3]));
    store(out, v / kVectorsABlock, _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), bytes));
  }
}

template <int kBlocks>
std::int32_t run(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board) {
  alignas(64) std::uint8_t first[kBlocks * StrongBlock::kNodes];
  first_layer<kBlocks>(last.blocks, Changes(layers, last, board), first);

  // Each step takes four first nodes into all 32 sums.
  const StrongPhase& phase = phase_of(layers, board);
  __m512i sums[kChains][kSecondVectors]{{load(phase.biases, 0), load(phase.biases, 1)}};
#pragma GCC unroll 64
  for (int step = 0; step < kBlocks * StrongBlock::kNodes / 4; ++step) {
    std::int32_t four = 0;
    __builtin_memcpy(&four, first + 4 * step, sizeof four);
#pragma GCC unroll 2
    for (int v = 0; v < kSecondVectors; ++v) {
      __m512i& sum = sums[step % kChains][v];
      sum = _mm512_dpbusd_epi32(sum, _mm512_set1_epi32(four), load(phase.weights, step * kSecondVectors + v));
    }
  }

  __m512i lead = _mm512_setzero_si512();
#pragma GCC unroll 2
  for (int v = 0; v < kSecondVectors; ++v) {
    const __m512i sum =
        _mm512_add_epi32(_mm512_add_epi32(sums[0][v], sums[1][v]), _mm512_add_epi32(sums[2][v], sums[3][v]));
    const __m512i positive = _mm512_max_epi32(_mm512_srai_epi32(sum, kSecondShift), _mm512_setzero_si512());
    const __m512i second = _mm512_min_epi32(positive, _mm512_set1_epi32(kSecondLimit));
    // Both factors fit in 16 bits, and one has zeros above them.
    lead = _mm512_dpwssd_epi32(lead, second, load(phase.output_weights, v));
  }
  return _mm512_reduce_add_epi32(lead) + piece_count(phase, board);
}

}  // namespace

std::int32_t run_strong_avx512(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board) {
  static constexpr decltype(Kernel::run_strong) kByBlocks[StrongLayers::kMaxBlocks]{run<1>, run<2>, run<3>, run<4>};
  return kByBlocks[layers.blocks - 1](layers, last, board);
}

}  // namespace damier
