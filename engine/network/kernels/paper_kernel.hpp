#pragma once

#include "engine/network/kernels/kernel.hpp"

// The forward pass, written once. `Simd` is private to the file of an instruction set, and so is all that is made
// from it here. It gives a `Vector` of `kLanes` floats with the arithmetic operators, and:
//   splat(x), load(p), store(p, v), multiply_add(a, b, c), clamp(v, limit), total(v)
//   repeat(p)               the first kLanes / 4 floats at p, four times over
//   fold(vectors, count)    the sums of each node's lanes, for up to kLanes / 4 vectors of four nodes
namespace damier {

template <typename Simd>
class PaperKernel {
 public:
  static constexpr int kFan = Simd::kLanes / 4;

  static float run(const PackedLayers& layers, PaperAccumulator& first, PieceBits own, PieceBits other) {
    alignas(64) float first_out[PackedLayers::kFirst], second_out[48], third_out[16];
    first_layer(layers, first, own, other, first_out);
    dense_layer<PackedLayers::kFirstUsed, PackedLayers::kSecond>(first_out, layers.second_weights, layers.second_biases,
                                                                 second_out);
    dense_layer<PackedLayers::kSecond, PackedLayers::kThird>(second_out, layers.third_weights, layers.third_biases,
                                                             third_out);
    Vector sum = Simd::load(third_out) * Simd::load(layers.output_weights);
    for (int node = kLanes; node < PackedLayers::kThird; node += kLanes)
      sum = Simd::multiply_add(Simd::load(third_out + node), Simd::load(layers.output_weights + node), sum);
    return Simd::total(sum);
  }

 private:
  using Vector = typename Simd::Vector;
  static constexpr int kLanes = Simd::kLanes;

  // A minimax rational function, within 3e-7 of tanh before rounding.
  [[gnu::always_inline]] static Vector tanh(Vector sum) {
    const Vector x = Simd::clamp(sum, 8.5F);
    const Vector square = x * x;
    const auto horner = [square](Vector higher, float coefficient) {
      return Simd::multiply_add(higher, square, Simd::splat(coefficient));
    };
    const Vector above =
        horner(horner(horner(Simd::splat(1.07958562e-5F), 2.88994052e-3F), 0.128675453F), 0.999998954F);
    const Vector below =
        horner(horner(horner(horner(Simd::splat(2.26229337e-7F), 2.30199621e-4F), 2.35621774e-2F), 0.462005072F), 1);
    return x * above / below;
  }

  // Only the pieces that differ from the last board are added or taken away.
  [[gnu::always_inline]] static void first_layer(const PackedLayers& layers, PaperAccumulator& first, PieceBits own,
                                                 PieceBits other, float* out) {
    constexpr int kVectors = PackedLayers::kFirst / kLanes;
    Vector sums[kVectors];
#pragma GCC unroll 24
    for (int v = 0; v < kVectors; ++v) sums[v] = Simd::load(first.sums + v * kLanes);
    for (PieceBits changed = (own ^ first.own) | (other ^ first.other); changed != 0; changed &= changed - 1) {
      const int piece = __builtin_ctzll(changed);
      const auto bit = [piece](PieceBits bits) { return static_cast<int>(bits >> piece & 1); };
      const Vector change = Simd::splat(static_cast<float>(bit(own) - bit(first.own) - bit(other) + bit(first.other)));
#pragma GCC unroll 24
      for (int v = 0; v < kVectors; ++v)
        sums[v] = Simd::multiply_add(change, Simd::load(layers.piece_rows[piece] + v * kLanes), sums[v]);
    }
    first.own = own;
    first.other = other;
#pragma GCC unroll 24
    for (int v = 0; v < kVectors; ++v) Simd::store(first.sums + v * kLanes, sums[v]);
#pragma GCC unroll 24
    for (int v = 0; v < kVectors; ++v) Simd::store(out + v * kLanes, tanh(sums[v]));
  }

  template <int kInputs, int kNodes>
  [[gnu::always_inline]] static void dense_layer(const float* in, const float* weights, const float* biases,
                                                 float* out) {
    constexpr int kVectors = kNodes / 4;
    // A narrow layer takes turns between two sets of sums, or each step would wait for the one before.
    constexpr int kSets = kVectors < 8 ? 2 : 1;
    Vector sums[kSets][kVectors] = {};
    // Keeps the inputs in memory, where a load broadcasts them for nothing; in registers it would take shuffles.
    asm("" : "+r"(in) : : "memory");
#pragma GCC unroll 2
    for (int input = 0; input < kInputs; input += kSets * kFan)
#pragma GCC unroll 2
      for (int set = 0; set < kSets; ++set) {
        const Vector inputs = Simd::repeat(in + input + set * kFan);
#pragma GCC unroll 10
        for (int v = 0; v < kVectors; ++v, weights += kLanes)
          sums[set][v] = Simd::multiply_add(inputs, Simd::load(weights), sums[set][v]);
      }
    if constexpr (kSets == 2)
      for (int v = 0; v < kVectors; ++v) sums[0][v] += sums[1][v];
#pragma GCC unroll 10
    for (int v = 0; v < kVectors; v += kFan)
      Simd::store(out + 4 * v, tanh(Simd::fold(sums[0] + v, kVectors - v) + Simd::load(biases + 4 * v)));
  }
};

}  // namespace damier
