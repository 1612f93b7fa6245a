#pragma once

#include "engine/network/kernels/kernel.hpp"

// The strong network's forward pass, written once. It is private to the file that includes it, since each is compiled
// for another instruction set. A group is `kFan` nodes of the first layer in 32 bits. `Simd` gives a `Vector`,
// and:
//   multiply_high(a, b)     (a * b + 2^14) >> 15 in each lane of 16 bits
//   to_groups(nodes)        kFan / 2 vectors of nodes as one of groups, with 0 for a negative node
//   nonzero(groups)         a bit for each lane that is not 0
//   dot(groups, weights)    in each lane, the sum of the products of its nodes and weights
namespace damier {
namespace {

// The rows of weights of the pieces that have come and gone since the last board. This board becomes the last.
// A move brings as many as it takes, so they are listed in pairs, with a row of zeros for a lacking partner.
struct Changes {
  const StrongBlock *come[64], *gone[64];
  int come_rows[64], gone_rows[64];
  int count = 0;

  Changes(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board) {
    const auto list = [&](std::uint64_t now, std::uint64_t before, int first_row) {
      const auto first_of = [&](std::uint64_t pieces) {
        return (first_row + (__builtin_ctzll(pieces | 1ULL << 63) ^ board.turn)) * int{pieces != 0};
      };
      for (std::uint64_t came = now & ~before, went = before & ~now; (came | went) != 0; ++count) {
        come_rows[count] = first_of(came);
        gone_rows[count] = first_of(went);
        come[count] = layers.rows + come_rows[count] * layers.blocks;
        gone[count] = layers.rows + gone_rows[count] * layers.blocks;
        came &= came - 1;
        went &= went - 1;
      }
    };
    list(board.men, last.men, StrongLayers::kFirstManRow);
    list(board.kings, last.kings, StrongLayers::kFirstKingRow);
    last.men = board.men;
    last.kings = board.kings;
  }
};

// The compiler's own vectors, which have the arithmetic operators.
template <typename Lane, int kBytes>
struct VectorOf {
  using Type [[gnu::vector_size(kBytes)]] = Lane;
};

template <typename Simd>
class StrongKernel {
 public:
  static std::int32_t run(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board) {
    const Changes changes(layers, last, board);
    if (layers.tuples > 0) find_tuples(layers, last.tuples, changes);
    alignas(64) std::int32_t groups[StrongLayers::kMaxBlocks * kGroupsABlock];
    std::uint64_t active[StrongLayers::kMaxBlocks * kGroupsABlock / 64] = {};
    for (int block = 0; block < layers.blocks; ++block) {
      const int group = block * kGroupsABlock;
      active[group / 64] |= first_layer(last.blocks[block], block, changes, groups + group) << group % 64;
    }

    const StrongPhase& phase = *layers.phases[__builtin_popcountll(board.men | board.kings)];
    Ints sums[kSecondVectors];
#pragma GCC unroll 8
    for (int v = 0; v < kSecondVectors; ++v) sums[v] = load<Ints>(phase.biases, v);
    // Most nodes of the first layer are 0, so the second layer takes only the groups that are not (sparse input).
    for (int first = 0; first < layers.blocks * kGroupsABlock; first += 64)
      for (std::uint64_t left = active[first / 64]; left != 0; left &= left - 1) {
        const int group = first + __builtin_ctzll(left);
#pragma GCC unroll 8
        for (int v = 0; v < kSecondVectors; ++v)
          sums[v] += as<Ints>(Simd::dot(as<Vector>(Ints{} + groups[group]), load<Vector>(phase.groups + group, v)));
      }
    const std::int32_t lead = output(sums, phase) + phase.output_bias + surplus(board.men) * phase.man_value +
                              surplus(board.kings) * phase.king_value;
    if (layers.tuples == 0 || lead < board.low || lead > board.high) return lead;
    std::int32_t tuples = 0;
#pragma GCC unroll 4
    for (int tuple = 0; tuple < layers.tuples; ++tuple) tuples += layers.tuple_weights[last.tuples.places[tuple]];
    return lead + tuples * StrongLayers::kTupleScale;
  }

 private:
  using Vector = typename Simd::Vector;
  using Ints = typename VectorOf<std::int32_t, sizeof(Vector)>::Type;
  using Shorts = typename VectorOf<std::int16_t, sizeof(Vector)>::Type;
  // A sum may overflow halfway through an update.
  using Wrapping = typename VectorOf<std::uint16_t, sizeof(Vector)>::Type;

  // The shifts that take a product of two sums to a first node's unit, and a second layer's sum to its node's.
  static constexpr int kProductShift = 11, kSecondShift = 4;
  static constexpr std::int16_t kLimit = 512;  // What stands for 1, in a first sum and in a second node.

  static constexpr int kLanes = sizeof(Ints) / sizeof(std::int32_t);
  static constexpr int kSecondVectors = StrongPhase::kNodes / kLanes;
  static constexpr int kGroupsABlock = StrongBlock::kNodes / Simd::kFan;
  static constexpr int kVectors = StrongBlock::kNodes / (2 * kLanes);  // For each of a block's two sums.
#ifdef __wasm__
  static constexpr int kTile = 2;  // With more, V8's code is slower.
#else
  static constexpr int kTile = kVectors < 4 ? kVectors : 4;  // As many as the registers hold.
#endif

  template <typename Lanes>
  static Lanes load(const void* from, int place) {
    Lanes lanes;
    __builtin_memcpy(&lanes, __builtin_assume_aligned(static_cast<const Vector*>(from) + place, sizeof lanes),
                     sizeof lanes);
    return lanes;
  }
  template <typename Lanes>
  static Lanes as(auto vector) {
    return reinterpret_cast<Lanes>(vector);
  }

  // With the bounds as arguments, GCC finds the instructions for a minimum and a maximum.
  template <typename Lanes>
  static Lanes capped(Lanes lanes, Lanes high = Lanes{} + kLimit) {
    return lanes < high ? lanes : high;
  }
  template <typename Lanes>
  static Lanes clipped(Lanes lanes, Lanes low = Lanes{}) {
    return capped(lanes > low ? lanes : low);
  }

  static int surplus(std::uint64_t pieces) {
    return __builtin_popcountll(pieces) - 2 * __builtin_popcountll(pieces >> 32);
  }

  // Brings the places up to date, and asks for their weights, which come from memory while the layers are worked out.
  [[gnu::always_inline]] static void find_tuples(const StrongLayers& layers, TuplePlaces& last,
                                                 const Changes& changes) {
    constexpr int kKeyVectors = TuplePlaces::kTuples / kLanes;
    Ints places[kKeyVectors];
#pragma GCC unroll 8
    for (int v = 0; v < kKeyVectors; ++v) places[v] = load<Ints>(&last, v);
    for (int pair = 0; pair < changes.count; ++pair) {
#pragma GCC unroll 8
      for (int v = 0; v < kKeyVectors; ++v)
        places[v] ^= load<Ints>(layers.tuple_keys + changes.come_rows[pair], v) ^
                     load<Ints>(layers.tuple_keys + changes.gone_rows[pair], v);
    }
#pragma GCC unroll 8
    for (int v = 0; v < kKeyVectors; ++v) __builtin_memcpy(last.places + v * kLanes, places + v, sizeof(Vector));
#pragma GCC unroll 4
    for (int tuple = 0; tuple < layers.tuples; ++tuple) __builtin_prefetch(layers.tuple_weights + last.places[tuple]);
  }

  // Brings a block's sums up to date, and writes its nodes. Returns a bit for each group that is not 0.
  [[gnu::always_inline]] static std::uint64_t first_layer(StrongBlock& last, int block, const Changes& changes,
                                                          std::int32_t* groups) {
    std::uint64_t active = 0;
#pragma GCC unroll 4
    for (int tile = 0; tile < kVectors; tile += kTile) {
      const auto place_of = [tile](int v) { return tile + v % kTile + v / kTile * kVectors; };
      Wrapping sums[2 * kTile];
#pragma GCC unroll 8
      for (int v = 0; v < 2 * kTile; ++v) sums[v] = load<Wrapping>(&last, place_of(v));
      for (int pair = 0; pair < changes.count; ++pair) {
        const StrongBlock *const come = changes.come[pair] + block, *const gone = changes.gone[pair] + block;
#pragma GCC unroll 8
        for (int v = 0; v < 2 * kTile; ++v)
          sums[v] += load<Wrapping>(come, place_of(v)) - load<Wrapping>(gone, place_of(v));
      }
#pragma GCC unroll 8
      for (int v = 0; v < 2 * kTile; ++v)
        __builtin_memcpy(last.sums + place_of(v) * 2 * kLanes, sums + v, sizeof(Vector));
      // A negative second sum gives a negative product, which to_groups then clips.
      Vector nodes[kTile];
#pragma GCC unroll 4
      for (int v = 0; v < kTile; ++v)
        nodes[v] = Simd::multiply_high(as<Vector>(clipped(as<Shorts>(sums[v])) << (15 - kProductShift)),
                                       as<Vector>(capped(as<Shorts>(sums[kTile + v]))));
#pragma GCC unroll 4
      for (int v = 0; v < kTile; v += Simd::kFan / 2) {
        const int lane = (tile + v) * 2 / Simd::kFan * kLanes;
        const Vector packed = Simd::to_groups(nodes + v);
        __builtin_memcpy(groups + lane, &packed, sizeof packed);
        active |= std::uint64_t{Simd::nonzero(packed)} << lane;
      }
    }
    return active;
  }

  [[gnu::always_inline]] static std::int32_t output(const Ints* sums, const StrongPhase& phase) {
    Ints lanes{};
#pragma GCC unroll 8
    for (int v = 0; v < kSecondVectors; ++v)
      lanes += clipped(sums[v] >> kSecondShift) * load<Ints>(phase.output_weights, v);
    std::int32_t total = 0;
    for (int lane = 0; lane < kLanes; ++lane) total += lanes[lane];
    return total;
  }
};

}  // namespace
}  // namespace damier
