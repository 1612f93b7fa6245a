#pragma once

#include <cstdint>

// What the code for each instruction set is handed. Only plain data lives here: an inline function that is compiled
// under two sets of flags may be linked in the version that the processor lacks.
namespace damier {

// A paper network laid out for one kernel. Layers are padded with zeros to whole vectors.
struct alignas(64) PackedLayers {
  static constexpr int kFirst = 96, kFirstUsed = 92, kSecond = 40, kThird = 12;

  // What a man (0-31) or a king (32-63) of the mover adds to each sum of the first layer; the other side's subtract.
  float piece_rows[64][kFirst];
  float first_biases[kFirst];

  // In the dense layers a vector serves four nodes and takes `fan` inputs for each, where fan is a quarter of its
  // lanes. The order is [input / fan][node][input % fan]. That leaves enough independent sums to hide the latency of
  // a multiply-add, and one load broadcasts all the inputs.
  float second_weights[kFirstUsed * kSecond];
  float third_weights[kSecond * kThird];
  float second_biases[48];
  float third_biases[16];
  float output_weights[16];
};

// A side's men in the low half and its kings in the high half, as the side to move numbers the squares.
using PieceBits = std::uint64_t;

// The first layer's sums for the board that was evaluated last.
struct alignas(64) PaperAccumulator {
  float sums[PackedLayers::kFirst];
  PieceBits own, other;
};

// The two sums of each of 64 nodes of a strong network's first layer, or what one piece adds to them.
struct alignas(64) StrongBlock {
  static constexpr int kNodes = 64;
  std::int16_t sums[2 * kNodes];
};

// The second layer's weights for one group of first nodes. Each node has a word, cut into the kernel's fan of weights.
struct alignas(64) StrongGroup {
  std::uint32_t weights[32];
};

// What a strong network has after its first layer, in one phase of the game.
struct alignas(64) StrongPhase {
  static constexpr int kNodes = 32;
  std::int32_t biases[kNodes], output_weights[kNodes];
  std::int32_t output_bias, man_value, king_value;
  const StrongGroup* groups;
};

// Where the weight of each n-tuple is, or what one piece changes in that (its Zobrist keys).
struct alignas(64) TuplePlaces {
  static constexpr int kTuples = 32;
  std::uint32_t places[kTuples];
};

struct StrongLayers {
  static constexpr int kMaxBlocks = 16;
  // Row 0 is all zeros. The men's and the kings' follow in the order of their bits, and then the biases.
  static constexpr int kFirstManRow = 1, kFirstKingRow = 65, kBiasRow = 129;
  int blocks;
  const StrongBlock* rows;        // [row][block]
  const StrongPhase* phases[33];  // By the number of pieces.

  static constexpr int kTupleScale = 2048;  // From the unit of an n-tuple's weight to that of the lead.
  int tuples;
  const TuplePlaces* tuple_keys;  // [row]
  const std::int8_t* tuple_weights;
};

// The mover's pieces are in the low halves. The bits number the squares as Black does; `turn` is what to XOR a square
// with for the mover's own number.
struct StrongBoard {
  std::uint64_t men, kings;
  int turn;
  // A lead of the layers that is outside these bounds goes without the n-tuples.
  std::int32_t low = INT32_MIN, high = INT32_MAX;
};

// The first layer's sums for the board that was evaluated last.
struct StrongAccumulator {
  std::uint64_t men, kings;
  StrongBlock blocks[StrongLayers::kMaxBlocks];
  TuplePlaces tuples;
};

// Both passes first bring the sums of the last board up to this one.
struct Kernel {
  const char* name;
  int fan;
  // Returns the third layer's weighted sum.
  float (*run_paper)(const PackedLayers& layers, PaperAccumulator& first, PieceBits own, PieceBits other);
  int strong_fan;
  // Returns the lead, which is the same integer from every kernel.
  std::int32_t (*run_strong)(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board);
};

std::int32_t run_strong_baseline(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board);
std::int32_t run_strong_avx2(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board);
std::int32_t run_strong_avx512(const StrongLayers& layers, StrongAccumulator& last, const StrongBoard& board);

extern const Kernel kBaselineKernel;
extern const Kernel kAvx2Kernel;
// These two have one name and give the same results. A processor is offered the second if it has VNNI.
extern const Kernel kAvx512Kernel;
extern const Kernel kAvx512VnniKernel;

}  // namespace damier
