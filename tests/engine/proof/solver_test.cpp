#include "engine/proof/solver.hpp"

#include "engine/engine.hpp"
#include "engine/network/network_file.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/engine/proof/proof_checker.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

constexpr std::uint64_t kTableBytes = 16 << 20;
constexpr const char* kStroke = "W:W9,11,14,15,18,19,23,K1,K2,K6:B3,5,12,17,20,25,26,28,K13,K27";

const PackedNetwork& network() {
  static const PackedNetwork built_in(load_network_or_default("").network);
  return built_in;
}

Solution solved(Prover& prover, const Game& game, std::uint64_t nodes) {
  return solve(prover, game, nodes, [] { return false; });
}

std::vector<Position> endings(int pieces, int count, Random random) {
  std::vector<Position> positions;
  while (std::ssize(positions) < count) {
    Position position{.side = random.below(2) == 0 ? Colour::black : Colour::white};
    while (position.occupied().count() < pieces) {
      const Squares square(square_at(random.below(kSquareCount)));
      if ((square & position.occupied()).any()) continue;
      const bool is_own = position.occupied().count() % 2 == std::ssize(positions) % 2;
      (is_own ? position.own : position.other) |= square;
      if (random.below(2) == 0 || (square & crowning_row(is_own ? position.side : opponent(position.side))).any())
        position.kings |= square;
    }
    if (can_move(position)) positions.push_back(position);
  }
  return positions;
}

// Checks every proof of the position, and returns the positions in them.
std::size_t walk_proofs(Prover& prover, const Position& position, Verdict verdict) {
  std::size_t positions = 0;
  for (const Claim claim : all_claims(position.side)) {
    if (!prover.proof_length(Game(position), claim)) continue;
    EXPECT_TRUE(verdict.proves(claim, position.side)) << to_fen(position);
    ProofChecker checker(prover, claim);
    EXPECT_TRUE(checker.holds(position)) << to_fen(position);
    positions += checker.positions();
  }
  return positions;
}

TEST(ProofChecker, RefusesAClaimThatIsFalse) {
  const EndgameTables tables({.max_pieces = 2});
  Prover prover(network(), tables, kTableBytes, 1);
  const Position two_kings = parse_fen("B:WK32:BK14,K15");
  prover.begin(Game(two_kings));
  EXPECT_FALSE(ProofChecker(prover, {Colour::white, Outcome::draw}).holds(two_kings));
  EXPECT_FALSE(ProofChecker(prover, {Colour::white, Outcome::win}).holds(two_kings));
}

// The five-piece tables are the second opinion, on the result, on each first move and on each star.
TEST(Solver, AgreesWithTablesThatItDoesNotHave) {
  const EndgameTables small({.max_pieces = 4}), large;
  Prover prover(network(), small, kTableBytes, 1);
  std::map<std::optional<Outcome>, int> results;
  int stars = 0;
  for (const Position& position : endings(5, 300, Random(1))) {
    const Solution solution = solved(prover, Game(position), 8000);
    ++results[solution.verdict.exact()];
    EXPECT_TRUE(solution.verdict.allows(*large.outcome(position))) << to_fen(position);
    for (const auto& [move, verdict] : solution.moves)
      EXPECT_TRUE(verdict.allows(large.value(position, move)->outcome())) << to_fen(position) << ' ' << to_text(move);
    Game game(position);
    for (const SolutionPly& ply : solution.line) {
      ASSERT_TRUE(legal_moves(game.position()).contains(ply.move));
      if (const std::vector ranked = rank_moves(large, game, legal_moves(game.position())); ply.is_only_move) {
        ++stars;
        EXPECT_EQ(ranked[0].move, ply.move) << to_fen(game.position());
        EXPECT_GT(ranked[0].worth.in_game.outcome(), ranked[1].worth.in_game.outcome()) << to_fen(game.position());
      }
      game.play(ply.move);
    }
    if (const std::optional<Outcome> result = solution.verdict.exact(); result && result != Outcome::draw) {
      EXPECT_EQ(outcome_for(position.side, result_by_tables(small, game).value()), result) << to_fen(position);
    }
    walk_proofs(prover, position, solution.verdict);
  }
  for (const Outcome outcome : {Outcome::win, Outcome::draw, Outcome::loss}) EXPECT_GE(results[outcome], 4);
  EXPECT_GE(stars, 5);
}

TEST(Solver, AgreesWithTheSixPieceTables) {
  const EndgameTables tables;
  Prover prover(network(), tables, kTableBytes, 1);
  std::map<std::string, int> proved;
  for (const std::vector<std::string>& row : rows_of(source_path("tests/data/six-pieces.tsv"))) {
    const Position position = parse_fen(row[0]);
    const Verdict verdict = solved(prover, Game(position), 5000).verdict;
    const Outcome truth = row[1] == "win" ? Outcome::win : row[1] == "loss" ? Outcome::loss : Outcome::draw;
    EXPECT_TRUE(verdict.allows(truth)) << row[0];
    if (verdict.exact()) ++proved[row[1]];
    walk_proofs(prover, position, verdict);
  }
  for (const char* result : {"win", "draw", "loss"}) EXPECT_GE(proved[result], 5) << result;
}

TEST(Solver, ProvesADrawThatOnlyRepetitionGives) {
  const EndgameTables none({.max_pieces = 0});
  Prover prover(network(), none, kTableBytes, 1);
  const Position kings = parse_fen("B:WK32:BK1");
  const Solution solution = solved(prover, Game(kings), 30'000);
  EXPECT_EQ(solution.verdict.exact(), Outcome::draw);
  EXPECT_GT(walk_proofs(prover, kings, solution.verdict), 50U);
}

TEST(Solver, ShowsAWinWithoutGoingInCircles) {
  const EndgameTables tables;
  Prover prover(network(), tables, kTableBytes, 1);
  std::vector<Position> positions = endings(6, 40, Random(2));
  positions.push_back(parse_fen("W:WK1,K16,17,K24,K26:BK7,K9,K15"));
  int wins = 0;
  for (const Position& position : positions) {
    Game game(position);
    const Solution solution = solved(prover, game, position == positions.back() ? 60'000 : 4000);
    if (solution.verdict.exact().value_or(Outcome::draw) == Outcome::draw) continue;
    ++wins;
    for (const SolutionPly& ply : solution.line) game.play(ply.move);
    EXPECT_THAT(repeated_positions(game), ::testing::IsEmpty()) << to_fen(position);
  }
  EXPECT_GE(wins, 10);
}

TEST(Solver, ProvesALongShot) {
  const EndgameTables tables;
  Prover prover(network(), tables, kTableBytes, 1);
  const Solution solution = solved(prover, game_of(kStroke), 200'000);
  EXPECT_EQ(solution.verdict.exact(), Outcome::win);
  EXPECT_EQ(to_text(solution.keeping_moves().at(0)), "14-10");
  EXPECT_EQ(solution.line.size(), 19U);
  EXPECT_GE(walk_proofs(prover, parse_fen(kStroke), solution.verdict), 19U);
}

TEST(SolverOnThreads, GivesAProofThatHolds) {
  const EndgameTables tables;
  Prover prover(network(), tables, kTableBytes, 3);
  const Game game = game_of("W:WK2,K3,K10,K22:BK11,16,K20,K21");
  prover.begin(game);
  ASSERT_TRUE(prover.prove(game, {Colour::white, Outcome::win}, 2'000'000));
  EXPECT_GT(walk_proofs(prover, game.position(), {Outcome::win, Outcome::win}), 500U);
}

TEST(Solver, GivesAWholeLineFromATableThatIsTooSmallForTheProof) {
  const EndgameTables tables;
  Prover prover(network(), tables, 256 << 10, 1);
  Game game = game_of("W:WK2,K3,K10,K22:BK11,16,K20,K21");
  const Solution solution = solved(prover, game, 300'000);
  ASSERT_EQ(solution.verdict.exact(), Outcome::win);
  for (const SolutionPly& ply : solution.line) game.play(ply.move);
  EXPECT_EQ(result_by_tables(tables, game), Result::white_wins);
}

TEST(ProofSearch, WinsOnlyWithinTheEightyPlies) {
  const EndgameTables small({.max_pieces = 2}), large;
  const TranspositionTable guide(1);
  ProofTable table(kTableBytes);
  const std::vector<Position> repeated;
  ProofSearch search(network(), {small, table, guide, repeated}, 0);
  int tight = 0;
  for (const Position& position : endings(3, 200, Random(2))) {
    const TableValue value = *large.value(position);
    if (value.outcome() != Outcome::win || value.distance() < 3 || value.distance() > 7) continue;
    table.clear();
    search.set_claim({position.side, Outcome::win});
    const auto wins_after = [&](int king_steps) {
      search.begin(50'000, {});
      return search.search(position, king_steps).is_proved();
    };
    EXPECT_TRUE(wins_after(0)) << to_fen(position);
    EXPECT_TRUE(wins_after(kKingStepsToDraw - value.distance())) << to_fen(position);
    EXPECT_FALSE(wins_after(kKingStepsToDraw - value.distance() + 1)) << to_fen(position);
    ++tight;
  }
  EXPECT_GE(tight, 5);
}

TEST(Solver, CountsAThirdOccurrenceInTheGameAsADraw) {
  const EndgameTables small({.max_pieces = 2});
  Prover prover(network(), small, kTableBytes, 1);
  const std::string fen = "W:WK32:BK14,K15";
  const auto verdict_on = [&](const Game& game, std::string_view move) {
    const std::vector<SolvedMove> moves = solved(prover, game, 100'000).moves;
    return std::ranges::find(moves, move, [](const SolvedMove& it) { return to_text(it.move); })->verdict.exact();
  };
  EXPECT_EQ(verdict_on(game_of(fen, "32-28 14-9 28-32"), "9-14"), Outcome::win);
  EXPECT_EQ(verdict_on(game_of(fen, "32-28 14-9 28-32 9-14 32-28 14-9 28-32"), "9-14"), Outcome::draw);
}

TEST(Solver, SaysThatItHasNoProofAndKeepsToItsNodes) {
  Engine engine({.hash_megabytes = 1});
  const Solution solution = engine.solve({.nodes = 3000});
  EXPECT_EQ(solution.verdict, Verdict());
  EXPECT_TRUE(solution.line.empty());
  EXPECT_TRUE(solution.best);
  EXPECT_LT(solution.nodes, 3100U);
  EXPECT_TRUE(engine.search({.depth = 3}).best);
}

TEST(Solver, TakesAGameThatIsOver) {
  Engine engine({.hash_megabytes = 1});
  engine.set_game(game_of("B:W9,14:B5"));
  const Solution solution = engine.solve({.nodes = 10});
  EXPECT_EQ(solution.verdict.exact(), Outcome::loss);
  EXPECT_TRUE(solution.moves.empty());
}

}  // namespace
}  // namespace damier
