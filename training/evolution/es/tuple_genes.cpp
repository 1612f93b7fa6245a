#include "training/evolution/es/tuple_genes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace damier {
namespace {

// Pieces, as the network's inputs.
using Inputs = std::vector<int>;

// Which placings of the same pieces share a gene.
struct Sharing {
  bool any_row, any_column, mirrored;

  auto operator<=>(const Sharing&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};
constexpr Sharing kAnywhere{true, true, true}, kAlongARow{false, true, true}, kAlongAColumn{true, false, true},
    kInPlace{false, false, false};

struct Share {
  Sharing sharing;
  float factor;
};
using Shares = std::array<Share, 3>;

// The sizes of the parts of a mutation, in units of --sigma. They were tuned by matches between short runs.
constexpr Shares kOfAPiece{{{kInPlace, 0.7F}, {kAlongARow, 0.5F}, {kAlongAColumn, 0.4F}}};
constexpr Shares kOfAPair{{{kAnywhere, 0.35F}, {kAlongARow, 0.21F}, {kInPlace, 0.1F}}};
constexpr float kOfASlope = 0.3F, kOfATriple = 0.5F, kOverFourRows = 0.7F, kWithAKing = 0.8F;
constexpr float kOfAMan = 0.75F, kOfACrown = 3, kOfTheTempo = 1.5F;

Square square_of_input(int input) { return square_at(input % kSquareCount); }
bool is_king_input(int input) { return input / kSquareCount % 2 == 1; }

// As the other side sees them.
Inputs with_sides_exchanged(Inputs inputs) {
  for (int& input : inputs) input = (input / kSquareCount ^ 2) * kSquareCount + index(rotated(square_of_input(input)));
  return inputs;
}

// Rows, columns and kinds, which are the same for all placings that share a gene.
using Placing = std::vector<std::array<int, 3>>;

Placing placing_of(const Inputs& inputs, Sharing sharing) {
  const auto seen = [&](bool in_a_mirror) {
    Placing placing;
    int top = 7, left = 7;
    for (const int input : inputs) {
      const Square square = square_of_input(input);
      placing.push_back({row(square), in_a_mirror ? 7 - column(square) : column(square), input / kSquareCount});
      top = std::min(top, placing.back()[0]);
      left = std::min(left, placing.back()[1]);
    }
    for (auto& piece : placing) {
      if (sharing.any_row) piece[0] -= top;
      if (sharing.any_column) piece[1] -= left;
    }
    std::ranges::sort(placing);
    return placing;
  };
  return std::min(seen(false), seen(sharing.mirrored));
}

// Gives genes their numbers as they are first needed.
class GeneNumbers {
 public:
  [[nodiscard]] int count() const { return count_; }

  [[nodiscard]] GeneSum own_gene(float factor) { return {{{{count_++, factor}}}}; }

  // What counts for one side counts against the other. Genes for the part that does not change sign learn tricks that
  // work only at the depth of their games.
  [[nodiscard]] GeneSum shared_genes(const Inputs& inputs, const Shares& shares, float size, bool is_slope = false) {
    GeneSum sum;
    for (std::size_t part = 0; part < shares.size(); ++part) {
      const auto [sharing, factor] = shares[part];
      const Placing own = placing_of(inputs, sharing), other = placing_of(with_sides_exchanged(inputs), sharing);
      if (own == other) continue;
      const auto [found, is_new] = numbers_.try_emplace({std::min(own, other), sharing, is_slope}, count_);
      if (is_new) ++count_;
      sum.parts[part] = {found->second, (own < other ? size : -size) * factor};
    }
    return sum;
  }

 private:
  std::map<std::tuple<Placing, Sharing, bool>, int> numbers_;
  int count_ = 0;
};

// Beside that of a pair of men; 0 for pieces that have no genes.
float size_of_formation(const Inputs& inputs) {
  if (inputs.size() < 2 || inputs.size() > 3) return 0;
  const bool has_king = std::ranges::any_of(inputs, is_king_input);
  const bool spans_four_rows = row(square_of_input(inputs.back())) - row(square_of_input(inputs.front())) == 3;
  if (inputs.size() == 3) return has_king || spans_four_rows ? 0 : kOfATriple;
  return (has_king ? kWithAKing : 1) * (spans_four_rows ? kOverFourRows : 1);
}

TupleGenes find_tuple_genes() {
  GeneNumbers numbers;
  TupleGenes genes;
  for (int input = 0; input < StrongNetwork::kInputs; ++input)
    genes.piece_squares[input] = {numbers.shared_genes({input}, kOfAPiece, 1),
                                  numbers.shared_genes({input}, kOfAPiece, kOfASlope, true)};
  // A man of the opening keeps its value, as the unit of all the others.
  genes.man.mean = genes.man.slope = numbers.own_gene(kOfAMan);
  genes.man.slope.parts[0].factor = -kOfAMan;
  genes.crown = {numbers.own_gene(kOfACrown), numbers.own_gene(kOfACrown)};
  genes.tempo = {numbers.own_gene(kOfTheTempo), numbers.own_gene(kOfTheTempo)};

  // A formation lies in several tuples, and counts in the first of them.
  std::set<Inputs> placed;
  const std::vector<Squares> tuples = TupleWeights::tuple_shape().tuples();
  for (int tuple = 0; tuple < TupleWeights::kTuples; ++tuple)
    for (int pattern = 0; pattern < TupleWeights::kPatterns; ++pattern) {
      const Inputs inputs = TupleWeights::inputs_of(pattern, tuples[tuple]);
      if (const float size = size_of_formation(inputs); size > 0 && placed.insert(inputs).second)
        genes.formations.push_back(
            {TupleWeights::place_of(pattern, tuple), numbers.shared_genes(inputs, kOfAPair, size)});
    }
  genes.count = numbers.count();
  return genes;
}

// Formations are summed with this many more bits than the network has, and only their sums are rounded.
constexpr int kFineBits = 5;

int rounded_within(float number, int limit) {
  const float held = std::clamp(number, static_cast<float>(-limit), static_cast<float>(limit));
  return static_cast<int>(held + std::copysign(0.5F, held));
}

// The zeta transform over so many squares: each pattern gets the sum of those that are a part of it.
template <int kSquares>
void add_up_parts(std::int16_t* weights) {
  if constexpr (kSquares > 0) {
    constexpr int kBlock = TupleWeights::kDigitValues[kSquares - 1] * TupleWeights::kLanes;
    for (int digit = 0; digit < TupleWeights::kDigits; ++digit) add_up_parts<kSquares - 1>(weights + digit * kBlock);
    for (int digit = 1; digit < TupleWeights::kDigits; ++digit) {
      const std::int16_t* __restrict const without = weights;
      std::int16_t* __restrict const with = weights + digit * kBlock;
      for (int place = 0; place < kBlock; ++place)
        with[place] = static_cast<std::int16_t>(with[place] + without[place]);
    }
  }
}

void add_formations(std::span<std::int8_t> patterns, std::span<const float> genes) {
  constexpr int kFineUnit = NTuples::kUnit << kFineBits;
  std::vector<std::int16_t> fine(patterns.size());
  for (const auto& [place, weight] : tuple_genes().formations)
    fine[place] = static_cast<std::int16_t>(rounded_within(weight.of(genes) * kFineUnit, kFineUnit / 2));
  add_up_parts<TupleWeights::kTupleSquares>(fine.data());
  const std::int16_t* __restrict const sums = fine.data();
  for (std::size_t place = 0; place < patterns.size(); ++place) {
    constexpr std::int16_t kMax = TupleWeights::kMaxWeight, kMin = -kMax;
    const auto added = static_cast<std::int16_t>(sums[place] + (1 << (kFineBits - 1))) >> kFineBits;
    const auto weight = static_cast<std::int16_t>(patterns[place] + added);
    patterns[place] = static_cast<std::int8_t>(std::min(std::max(weight, kMin), kMax));
  }
}

// `stage` goes from -1 in the ending to 1 in the opening.
void add_to_phase(TupleWeights::Phase& phase, float stage, std::span<const float> genes) {
  const TupleGenes& all = tuple_genes();
  const auto gain_of = [&](const TupleGenes::Tapered& weight) {
    return NTuples::kUnit * (weight.mean.of(genes) + stage * weight.slope.of(genes));
  };
  const auto sum = [](int weight, float gain, int limit) {
    return rounded_within(static_cast<float>(weight) + gain, limit);
  };
  for (int input = 0; input < StrongNetwork::kInputs; ++input)
    phase.piece_squares[input] = static_cast<std::int8_t>(
        sum(phase.piece_squares[input], gain_of(all.piece_squares[input]), TupleWeights::kMaxWeight));
  phase.man = sum(phase.man, gain_of(all.man), TupleWeights::kMaxValue);
  phase.king = sum(phase.king, gain_of(all.man) + gain_of(all.crown), TupleWeights::kMaxValue);
  phase.tempo = sum(phase.tempo, gain_of(all.tempo), TupleWeights::kMaxValue);
}

}  // namespace

const TupleGenes& tuple_genes() {
  static const TupleGenes genes = find_tuple_genes();
  return genes;
}

TupleWeights with_genes(TupleWeights weights, std::span<const float> genes) {
  for (int phase = 0; phase < TupleWeights::kPhases; ++phase)
    add_to_phase(weights.phases[phase], 2 * static_cast<float>(phase) / (TupleWeights::kPhases - 1) - 1, genes);
  add_formations(weights.patterns, genes);
  weights.apply_collisions();
  return weights;
}

}  // namespace damier
