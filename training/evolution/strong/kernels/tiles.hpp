#pragma once

// The fast square root begins with an estimate, in which the makers of processors differ.
#define EIGEN_FAST_MATH 0

#include <Eigen/Core>

// The arithmetic that all of learning uses. It is private to the file that includes it, since each is compiled for
// another instruction set.
namespace damier {
namespace {

// Matrices are taken in tiles of this many rows, so that a tile stays in the first cache (loop tiling).
inline constexpr int kTile = 32;
inline constexpr int kLanes = Eigen::internal::packet_traits<float>::size;

using Eigen::Map;
using Array = Eigen::ArrayXf;
using Tile = Eigen::Array<float, kTile, 1>;

// out += in * factors, as matrices. `out` has a tile of rows, and its columns are a multiple of 8. Eigen's own product
// would spend as long again on packing ones so small, and the order of its sums depends on the processor's caches.
template <typename Out, typename In, typename Factors>
[[gnu::always_inline]] inline void add_product(Out&& out, const In& in, const Factors& factors) {
  // The sums of a block fill half of the processor's registers.
  constexpr int kRows = 2 * kLanes, kColumns = kLanes == 16 ? 8 : 4;
  using Part = Eigen::Array<float, kRows, 1>;
  const Eigen::Index terms = in.cols();
  for (int row = 0; row < kTile; row += kRows)
    for (Eigen::Index column = 0; column < out.cols(); column += kColumns) {
      Part sums[kColumns];
#pragma GCC unroll 8
      for (int place = 0; place < kColumns; ++place) sums[place] = Map<const Part>(&out(row, column + place));
#pragma GCC unroll 1
      for (Eigen::Index term = 0; term < terms; ++term) {
        const Part part = Map<const Part>(in.data() + row + term * in.outerStride());
#pragma GCC unroll 8
        for (int place = 0; place < kColumns; ++place) sums[place] += part * factors(term, column + place);
      }
#pragma GCC unroll 8
      for (int place = 0; place < kColumns; ++place) Map<Part>(&out(row, column + place)) = sums[place];
    }
}

// For AVX-512, Eigen 3.4 takes an exact root one number at a time. The compiler does better.
template <typename Numbers>
[[gnu::always_inline]] inline void take_roots(Numbers& numbers) {
  float* const data = numbers.data();
  for (Eigen::Index place = 0; place < numbers.size(); ++place) data[place] = __builtin_sqrtf(data[place]);
}

}  // namespace
}  // namespace damier
