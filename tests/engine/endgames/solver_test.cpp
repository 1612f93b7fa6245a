#include "engine/endgames/solver/solver.hpp"

#include <map>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/notation/fen.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

TableFile built_in_table(const Slice& slice) {
  static const std::vector<TableFile> files = open_tables("", kMaxTablePieces).files;
  return *std::ranges::find(files, slice, &TableFile::slice);
}

TEST(Slices, HoldAsManyPositionsAsChinookCounted) {
  std::map<int, std::uint64_t> counted;
  for (const Slice& slice : slices_up_to(kMaxTablePieces)) counted[slice.pieces()] += slice.positions();
  const auto rows = rows_of(source_path("tests/data/endgame-positions.tsv"));
  for (int pieces = 2; pieces <= kMaxTablePieces; ++pieces) {
    std::uint64_t of_one_colour = 0;
    for (int men = 0; men <= pieces; ++men)
      of_one_colour += std::uint64_t{choose(28, men)} * choose(32 - men, pieces - men);
    EXPECT_EQ(counted[pieces] + 2 * of_one_colour, std::stoull(rows.at(pieces - 1)[1])) << pieces;
  }
}

// The part of eight pieces that Lake, Schaeffer and Lu (1994) set out to solve.
TEST(Slices, OfFourAgainstFourHoldAsManyPositionsAsChinookCounted) {
  std::uint64_t counted = 0;
  for (const Slice& slice : slices_up_to(kMaxTablePieces))
    if (slice.own() == 4 && slice.other() == 4) counted += slice.positions();
  EXPECT_EQ(counted, 111'378'534'401);
}

TEST(Slices, GiveEachPositionItsOwnNumber) {
  const Slice slice{.own_kings = 1, .own_men = 1, .other_men = 1};
  const WorkingTable table({slice});
  std::vector<int> uses(table.index().size());
  for (const std::vector<Block>& stage : table.stages())
    for (const Block& block : stage)
      table.for_each_position(block, [&](const Position& position, std::uint32_t number) {
        EXPECT_EQ(table.index().of(position), number);
        ++uses.at(number);
      });
  EXPECT_EQ(std::ranges::count(uses, 1), 22800);
  EXPECT_EQ(std::ranges::max(uses), 1);
}

TEST(Subslices, FitInMemoryAndTheirPagesIn32Bits) {
  std::uint64_t most_bytes = 0, pages = 0;
  for (const Slice& slice : slices_up_to(kMaxTablePieces)) {
    std::uint64_t numbers = 0;
    for (const Subslice& subslice : subslices_of(slice, slice.pieces() > kMaxUndividedPieces)) {
      most_bytes = std::max(most_bytes, bytes_to_solve(subslice));
      numbers += SliceIndex(subslice).size();
      pages += PageLayout(SliceIndex(subslice)).pages();
    }
    EXPECT_GE(numbers, slice.positions()) << slice.name();
  }
  EXPECT_LT(most_bytes, std::uint64_t{2} << 30);
  EXPECT_LT(pages, TableSet::kAnyPages / 2);
}

TEST(Subslices, AreLeftOnlyForAnEarlierStage) {
  const auto subslice_of = [](const Position& position) {
    const Position seen = position.seen_by_mover();
    return Subslice{Slice::of(seen), leader_of_black(seen.own - seen.kings), leader_of_white(seen.other - seen.kings)};
  };
  for (const Position& position : played_positions(2000, Random(1)))
    for (const Move move : legal_moves(position)) {
      const Subslice from = subslice_of(position), to = subslice_of(position.after(move)).mirrored();
      ASSERT_TRUE(from.slice.leads_to(to.slice)) << to_fen(position);
      ASSERT_TRUE(to == from || to.slice != from.slice || to.stage() < from.stage()) << to_fen(position);
    }
}

TEST(Solver, AgreesWithAnotherOnEveryEndingOfUpToFourPieces) {
  const auto rows = rows_of(source_path("tests/data/endgame-wdl-2to4.tsv"));
  ASSERT_EQ(rows.size(), slices_up_to(4).size());
  for (const std::vector<std::string>& row : rows) {
    const Slice slice{std::stoi(row[1]), std::stoi(row[2]), std::stoi(row[3]), std::stoi(row[4])};
    const OutcomeCounts counts = built_in_table(slice).counts();
    EXPECT_THAT((std::array{counts.positions(), counts.wins, counts.draws, counts.losses}),
                ElementsAre(std::stoull(row[5]), std::stoull(row[6]), std::stoull(row[7]), std::stoull(row[8])))
        << slice.name();
  }
}

TEST(Solver, VerificationFindsAWrongOutcomeOrDistance) {
  const Slice slice{.own_kings = 1, .other_kings = 1};
  SolvedSlices solved(built_in_table);
  WorkingTable table({slice});
  solve_block({}, table, table, solved);
  EXPECT_EQ(verify_block({}, table, table, solved).wins, 230);

  std::uint32_t number = 0;
  while (table[number].value() != TableValue(Outcome::win, 5)) ++number;
  for (const Entry wrong : {Entry::decided(Outcome::win, 7), Entry::decided(Outcome::loss, 5), Entry::open(1)}) {
    table[number] = wrong;
    EXPECT_THAT(error_of([&] { (void)verify_block({}, table, table, solved); }),
                HasSubstr("of 1k0m-1k0m disagrees with its successors"));
  }
}

TEST(TableCost, IsWithinAFactorOfTwoOfTheBuiltInTablesSize) {
  double estimated = 0, real = 0;
  for (const Slice& slice : slices_up_to(kBuiltInPieces)) {
    estimated += cost_of_a_position(slice, true).bytes * static_cast<double>(slice.positions());
    real += static_cast<double>(built_in_table(slice).size());
    EXPECT_LT(cost_of_a_position(slice, false).bytes, cost_of_a_position(slice, true).bytes);
  }
  EXPECT_GT(estimated, real / 2);
  EXPECT_LT(estimated, real * 2);
}

TEST(SolverThreads, WriteTheSameBytesAsOne) {
  SolvedSlices solved(built_in_table);
  for (const Slice& slice : {Slice{1, 1, 0, 1}, Slice{0, 2, 0, 2}}) {
    solved.prepare_for(slice);
    const auto alone = solve_subslice({slice}, solved, true, 1), together = solve_subslice({slice}, solved, true, 4);
    const auto file_of = [](const SolvedSubslice& table) { return undivided_file_bytes(table, true); };
    EXPECT_TRUE(std::ranges::equal(alone, together, {}, file_of, file_of));
  }
}

}  // namespace
}  // namespace damier
