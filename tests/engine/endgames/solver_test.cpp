#include "engine/endgames/solver/solver.hpp"

#include <map>

#include "engine/endgames/endgame_tables.hpp"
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
    for (int men = 0; men <= pieces; ++men) of_one_colour += choose(28, men) * choose(32 - men, pieces - men);
    EXPECT_EQ(counted[pieces] + 2 * of_one_colour, std::stoull(rows.at(pieces - 1)[1])) << pieces;
  }
}

TEST(Slices, GiveEachPositionItsOwnNumber) {
  const Slice slice{.own_kings = 1, .own_men = 1, .other_men = 1};
  const WorkingTable table(slice);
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
  WorkingTable table(slice);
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

TEST(SolverThreads, WriteTheSameBytesAsOne) {
  SolvedSlices solved(built_in_table);
  for (const Slice& slice : {Slice{1, 1, 0, 1}, Slice{0, 2, 0, 2}}) {
    const std::vector<SolvedTable> alone = solve_slice(slice, solved, 1), together = solve_slice(slice, solved, 4);
    EXPECT_TRUE(std::ranges::equal(alone, together, {}, &SolvedTable::file_bytes, &SolvedTable::file_bytes));
  }
}

}  // namespace
}  // namespace damier
