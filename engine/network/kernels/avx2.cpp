#include <immintrin.h>

#include "engine/network/kernels/paper_kernel.hpp"

namespace damier {
namespace {

struct Avx2 {
  using Vector = __m256;
  static constexpr int kLanes = 8;

  static Vector splat(float x) { return _mm256_set1_ps(x); }
  static Vector load(const float* from) { return _mm256_load_ps(from); }
  static void store(float* to, Vector v) { _mm256_store_ps(to, v); }
  static Vector multiply_add(Vector a, Vector b, Vector c) { return _mm256_fmadd_ps(a, b, c); }
  static Vector clamp(Vector v, float limit) { return _mm256_max_ps(_mm256_min_ps(v, splat(limit)), splat(-limit)); }

  static float total(Vector v) {
    const __m128 four = _mm256_castps256_ps128(v) + _mm256_extractf128_ps(v, 1);
    const __m128 two = four + _mm_movehl_ps(four, four);
    return two[0] + two[1];
  }

  static Vector repeat(const float* from) {
    double pair = 0;
    __builtin_memcpy(&pair, from, sizeof pair);
    return _mm256_castpd_ps(_mm256_set1_pd(pair));
  }

  static Vector fold(const Vector* vectors, int count) {
    const Vector interleaved = _mm256_hadd_ps(vectors[0], count > 1 ? vectors[1] : Vector{});
    return _mm256_castpd_ps(_mm256_permute4x64_pd(_mm256_castps_pd(interleaved), 0b11'01'10'00));
  }
};

}  // namespace

const Kernel kAvx2Kernel{"avx2", PaperKernel<Avx2>::kFan, PaperKernel<Avx2>::run, 4, run_strong_avx2};

}  // namespace damier
