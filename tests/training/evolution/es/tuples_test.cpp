#include <algorithm>
#include <cmath>

#include "engine/network/network_file.hpp"
#include "tests/support/fixtures.hpp"
#include "training/evolution/es/genome.hpp"
#include "training/evolution/es/tuple_genes.hpp"
#include "training/evolution/es/tuple_search.hpp"

namespace damier {
namespace {

TupleWeights counter_of_pieces() {
  TupleWeights counter;
  counter.phases.fill({.man = NTuples::kUnit, .king = NTuples::kUnit});
  return counter;
}

auto genome_of_a_piece_counter() { return tuple_genome(counter_of_pieces().network(), {}); }

std::vector<float> random_genes(double range, Random random) {
  std::vector<float> genes(tuple_genes().count);
  for (float& gene : genes) gene = static_cast<float>(random.uniform(-range, range));
  return genes;
}

int tuple_lead(const TupleEvaluator& evaluator, const Position& position) {
  return evaluator.lead(evaluator.sums_of(position.seen_by_mover()), position.occupied().count());
}

// Strewn positions have the patterns with many kings, which lose their entries of the hashed tables to others.
TEST(EvolvedTuples, AreExactlyTheFunctionThatTheEnginePlays) {
  const auto genome = genome_of_a_piece_counter();
  for (const double range : {0.1, 3.0}) {
    const std::vector<float> genes = random_genes(range, Random(1));
    const TupleEvaluator child(with_genes(counter_of_pieces(), genes));
    const Network network = decode_network(encode_network({genome->network(genes)})).network;
    const PackedNetwork engine(network);
    Accumulators last = engine.empty_accumulators();
    for (const auto& positions : {played_positions(2000, Random(2)), strewn_positions(2000, Random(3))})
      for (const Position& position : positions)
        ASSERT_EQ(engine.lead(position, last) * NTuples::kUnit, tuple_lead(child, position))
            << testing::PrintToString(position);
  }
}

TEST(EvolvedTuples, WeighAPatternAsTheSumOfItsFormationsOnTopOfTheFounder) {
  const std::vector<float> genes = random_genes(0.03, Random(1));
  const TupleWeights founder = with_genes(counter_of_pieces(), random_genes(0.03, Random(2)));
  const TupleWeights weights = with_genes(TupleWeights::of(founder.network()), genes);
  const std::vector<Squares> tuples = TupleWeights::tuple_shape().tuples();
  const auto pieces_at = [&](int place) {
    std::vector<int> inputs =
        TupleWeights::inputs_of(place / TupleWeights::kLanes, tuples[place % TupleWeights::kLanes]);
    std::ranges::sort(inputs);
    return inputs;
  };
  TupleWeights plain = founder;
  constexpr int kTuple = 13;
  std::vector<std::pair<std::vector<int>, double>> formations;
  for (const auto& [place, weight] : tuple_genes().formations)
    if (place % TupleWeights::kLanes == kTuple) formations.emplace_back(pieces_at(place), weight.of(genes));
  for (int pattern = 0; pattern < TupleWeights::kPatterns; ++pattern) {
    const int place = TupleWeights::place_of(pattern, kTuple);
    const std::vector<int> pieces = pieces_at(place);
    double sum = 0;
    for (const auto& [part, weight] : formations) sum += std::ranges::includes(pieces, part) ? weight : 0;
    plain.patterns[place] = static_cast<std::int8_t>(plain.patterns[place] + std::lround(sum * NTuples::kUnit));
  }
  ASSERT_NE(plain.patterns, founder.patterns);
  plain.apply_collisions();
  for (int place = kTuple; place < std::ssize(plain.patterns); place += TupleWeights::kLanes)
    ASSERT_NEAR(weights.patterns[place], plain.patterns[place], 1) << place;
}

TEST(EvolvedTuples, CountForOneSideWhatTheyCountAgainstTheOther) {
  std::vector<float> genes = random_genes(0.1, Random(1));
  for (const GeneSum& tempo : {tuple_genes().tempo.mean, tuple_genes().tempo.slope}) genes[tempo.parts[0].gene] = 0;
  const TupleEvaluator child(with_genes(counter_of_pieces(), genes));
  double size = 0, error = 0;
  for (const Position& position : played_positions(500, Random(2))) {
    size += std::abs(tuple_lead(child, position) - NTuples::kUnit * surplus(position.own, position.other));
    error += std::abs(tuple_lead(child, position) + tuple_lead(child, position.passed()));
  }
  EXPECT_LT(error, 0.1 * size);  // Rounding and collisions differ between the sides.
}

// A checkpoint stores genes alone, so it would mean another network if their order or their factors changed.
TEST(EvolvedTuples, KeepTheMeaningOfStoredGenes) {
  const auto network = std::get<StrongNetwork>(genome_of_a_piece_counter()->network(random_genes(0.1, Random(1))));
  ByteWriter numbers;
  numbers.write(network.tuples.weights);
  for_each_number(network, [&](auto number, int /*unit*/, double /*limit*/) { numbers.write(number); });
  EXPECT_EQ(checksum(numbers.bytes()), 3967251624U);
}

// Jumps are played out, and then the position is judged afresh.
int quiescent_lead(const TupleEvaluator& evaluator, const Position& position) {
  constexpr int kLost = -100'000;
  if (position.own.none()) return kLost;
  if (!must_capture(position)) return tuple_lead(evaluator, position);
  int best = kLost;
  for (const Move jump : legal_moves(position)) best = std::max(best, -quiescent_lead(evaluator, position.after(jump)));
  return best;
}

TEST(TuplePlayer, ChoosesAsAPlainSearchDoesAtOnePly) {
  const TupleEvaluator evaluator(with_genes(counter_of_pieces(), random_genes(0.1, Random(1))));
  const MoveChooser player = tuple_player(evaluator, 1);
  for (const Position& position : played_positions(2000, Random(2))) {
    if (!can_move(position)) continue;
    const MoveList moves = legal_moves(position);
    const auto reply = [&](Move move) { return quiescent_lead(evaluator, position.after(move)); };
    ASSERT_EQ(player(Game(position)), *std::ranges::min_element(moves, {}, reply));
  }
}

TEST(TuplePlayer, BeatsItselfByLookingDeeper) {
  const auto genome = genome_of_a_piece_counter();
  const TupleEvaluator evaluator(with_genes(counter_of_pieces(), random_genes(0.02, Random(1))));
  for (int depth = 2; depth <= 4; ++depth) {
    double advantage = 0;
    for (int opening = 0; opening < 200; ++opening) {
      const Game start = genome->draw_game(Random(opening)).opening;
      const MoveChooser deep = tuple_player(evaluator, depth), shallow = tuple_player(evaluator, depth - 1);
      advantage += value_for_black(play_game(start, deep, shallow, genome->rules), 0.5) / 400;
      advantage -= value_for_black(play_game(start, shallow, deep, genome->rules), 0.5) / 400;
    }
    EXPECT_GT(advantage, 0.1) << depth;  // Equal players would be within 0.06 of zero.
  }
}

TEST(TupleGames, EndAtALeadOfTwoPiecesOrInAnEndingOnceNoJumpIsPending) {
  const GameRules rules = genome_of_a_piece_counter()->rules;
  const auto end_of = [&](const std::string& fen) -> std::string {
    const std::optional<GameEnd> end = rules.adjudicate(game_of(fen));
    return !end                                ? "goes on"
           : end->result == Result::draw       ? "draw"
           : end->result == Result::black_wins ? "black"
                                               : "white";
  };
  EXPECT_EQ(end_of("W:W29,30,31:B1,2,3,4,5"), "black");
  EXPECT_EQ(end_of("W:W29,30,31:B1,2,3,4"), "goes on");
  EXPECT_EQ(end_of("B:W29,30,31:B1,2,3"), "draw");
  EXPECT_EQ(end_of("W:W18,30,31:B1,2,3,4,15"), "goes on");
}

}  // namespace
}  // namespace damier
