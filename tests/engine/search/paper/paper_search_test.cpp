#include "engine/search/paper/paper_search.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/search/paper/plain_checkers.hpp"
#include "engine/search/plain/plain_search.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

std::vector<Position> open_positions(int count, std::uint64_t seed) {
  std::vector<Position> positions = played_positions(count, Random(seed));
  // Few pieces, for kings that are cornered and lines that are forced.
  for (const Position& position : strewn_positions(6 * count, Random(seed)))
    if (position.occupied().count() <= 8) positions.push_back(position);
  std::erase_if(positions, [](const Position& position) { return !can_move(position); });
  return positions;
}

// The lead over a power of two, which is exact and within [-1, 1].
struct ScaledLead {
  static constexpr float kScale = 1 << 20;
  const PackedNetwork& network;
  Accumulators* last;
  float operator()(const Position& position) const { return network.lead(position, *last) / kScale; }
};

void expect_same_as_plain_twin(const Network& network, Horizon horizon, int count) {
  const PackedNetwork packed(network);
  Accumulators last = packed.empty_accumulators();
  const PlainCheckers<ScaledLead> checkers{{packed, &last}, horizon.max_forced, horizon.quiescence};
  PaperSearch search(packed, horizon);
  for (const Position& position : open_positions(count, horizon.depth)) {
    const PaperChoice choice = *search.choose(position, legal_moves(position));
    const float expected = plain::alpha_beta(checkers, {position}, horizon.depth).value;
    ASSERT_EQ(std::clamp(choice.lead / ScaledLead::kScale, -1.0F, 1.0F), expected) << to_fen(position);
    MoveList alone;
    alone.push_back(choice.move);
    ASSERT_EQ(PaperSearch(packed, horizon).choose(position, alone)->lead, choice.lead) << to_fen(position);
  }
}

TEST(PaperSearch, GivesExactlyTheValueOfPlainAlphaBeta) {
  expect_same_as_plain_twin(random_paper_network(0.2, 2, Random(1)), {}, 60);
  expect_same_as_plain_twin(random_paper_network(0.02, 1.3, Random(2)), {}, 60);
  expect_same_as_plain_twin(evolved_paper_network(), {}, 30);
  expect_same_as_plain_twin(strewn_strong_network({}, Random(3)), {}, 10);
}

TEST(PaperSearch, DoesSoAtOtherHorizons) {
  for (const Horizon horizon : {Horizon{1, 16}, {2, 0}, {3, 1}, {4, 2}, {5, 3}})
    expect_same_as_plain_twin(random_paper_network(0.1, 2, Random(4)), horizon, 12);
}

TEST(PaperSearch, DoesSoWithQuiescence) {
  for (const Horizon horizon : {Horizon{1, 0, true}, {2, 0, true}, {3, 0, true}, {2, 3, true}})
    expect_same_as_plain_twin(random_paper_network(0.1, 2, Random(5)), horizon, 20);
}

TEST(PaperSearch, SeesTheRecaptureOnlyWithQuiescence) {
  const PackedNetwork counter(PaperNetwork{});
  const Position exchange = game_of("B:W18,26,30,31:B1,14").position();  // 14x23 26x19.
  const auto lead = [&](bool quiescence) {
    return PaperSearch(counter, {1, 0, quiescence}).choose(exchange, legal_moves(exchange))->lead;
  };
  EXPECT_EQ(lead(false), -1);
  EXPECT_EQ(lead(true), -2);
}

TEST(PlainCheckers, HasOneValueAndMoveUnderMinimaxAndAlphaBeta) {
  const PackedNetwork packed(random_paper_network(0.2, 2, Random(1)));
  Accumulators last = packed.empty_accumulators();
  const PlainCheckers<ScaledLead> checkers{{packed, &last}, 2};
  for (const Position& position : open_positions(15, 7)) {
    const auto slow = plain::minimax(checkers, {position}, 3), quick = plain::alpha_beta(checkers, {position}, 3);
    ASSERT_EQ(quick.value, slow.value);
    ASSERT_EQ(quick.best, slow.best);
  }
}

TEST(PaperSearch, ChoosesTheSameMoveWhateverItRemembersAndForEitherColour) {
  const PackedNetwork counter(PaperNetwork{});  // It only counts pieces, so nearly all moves tie.
  PaperSearch seasoned(counter, {});
  for (const Position& position : open_positions(60, 8)) {
    const Position next = position.after(seasoned.best_move(position));
    const Position turned = position.rotated();
    ASSERT_EQ(turned.after(PaperSearch(counter, {}).best_move(turned)), next.rotated()) << to_fen(position);
  }
  EXPECT_EQ(to_text(PaperSearch(counter, {.depth = 1, .max_forced = 0}).best_move(Position::start())), "9-13");
}

void expect_near_plain_paper(const PaperNetwork& network, double tolerance) {
  const ScratchFolder folder;
  std::string weights = fmt::format("{}", network.king_value), boards;
  for (const float weight : network.weights) weights += fmt::format(" {}", double{weight});
  replace_file(folder / "weights", weights);
  const std::vector<Position> positions = open_positions(25, 9);
  for (const Position& position : positions) {
    const Position view = position.seen_by_mover();
    for (const Square square : kAllSquares)
      boards += view.vacant().has(square)
                    ? '.'
                    : std::string_view(view.own.has(square) ? "oO" : "xX")[view.kings.has(square) ? 1 : 0];
    boards += '\n';
  }
  std::istringstream values(shell(fmt::format("{} values {}", PLAIN_PAPER, (folder / "weights").string()), boards).out);

  const PackedNetwork packed(network);
  Accumulators last = packed.empty_accumulators();
  for (const Position& position : positions) {
    double output = 0, value = 0;
    ASSERT_TRUE(values >> output >> value);
    EXPECT_NEAR(std::tanh(packed.lead(position, last)), output, tolerance) << to_fen(position);
    EXPECT_NEAR(std::tanh(double{PaperSearch(packed, {}).choose(position, legal_moves(position))->lead}), value,
                tolerance)
        << to_fen(position);
  }
}

TEST(PaperSearch, AgreesWithThePlainProgram) {
  expect_near_plain_paper(random_paper_network(0.5, 1.8, Random(10)), 0.001);
  expect_near_plain_paper(evolved_paper_network(), 0.02);
}

}  // namespace
}  // namespace damier
