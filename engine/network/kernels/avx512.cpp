#include <immintrin.h>

#include "engine/network/kernels/paper_kernel.hpp"

namespace damier {
namespace {

struct Avx512 {
  using Vector = __m512;
  static constexpr int kLanes = 16;

  static Vector splat(float x) { return _mm512_set1_ps(x); }
  static Vector load(const float* from) { return _mm512_load_ps(from); }
  static void store(float* to, Vector v) { _mm512_store_ps(to, v); }
  static Vector multiply_add(Vector a, Vector b, Vector c) { return _mm512_fmadd_ps(a, b, c); }
  static Vector clamp(Vector v, float limit) {
    constexpr int kSmallerMagnitudeWithSignOfFirst = 0b00'10;
    return _mm512_range_ps(v, splat(limit), kSmallerMagnitudeWithSignOfFirst);
  }
  static float total(Vector v) { return _mm512_reduce_add_ps(v); }
  static Vector repeat(const float* from) { return _mm512_broadcast_f32x4(_mm_load_ps(from)); }

  static Vector fold(const Vector* vectors, int count) {
    const auto at = [&](int place) { return place < count ? vectors[place] : Vector{}; };
    return pair_sums(pair_sums(at(0), at(1)), count > 2 ? pair_sums(at(2), at(3)) : Vector{});
  }

  static Vector pair_sums(Vector a, Vector b) {
    const __m512i even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    const __m512i odd = _mm512_setr_epi32(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
    return _mm512_permutex2var_ps(a, even, b) + _mm512_permutex2var_ps(a, odd, b);
  }
};

}  // namespace

const Kernel kAvx512Kernel{"avx512", PaperKernel<Avx512>::kFan, PaperKernel<Avx512>::run, 4, run_strong_avx2};
const Kernel kAvx512VnniKernel{"avx512", PaperKernel<Avx512>::kFan, PaperKernel<Avx512>::run, 4, run_strong_avx512};

}  // namespace damier
