#include "engine/endgames/format/table_file.hpp"

#include "engine/endgames/format/table_set.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

constexpr Slice kKingAgainstKing{.own_kings = 1, .other_kings = 1};

std::string sample_of_version_1() { return contents_of(source_path("tests/data/table-version-1.endgame")); }

std::string fault_in(const std::string& bytes, const Slice& slice = kKingAgainstKing) {
  return error_of([&] { TableFile::in_memory(slice, bytes).check_every_page(); });
}

TEST(TableFile, ReadsVersion1) {
  const std::string bytes = sample_of_version_1();
  const TableFile file = TableFile::in_memory(kKingAgainstKing, bytes);
  EXPECT_EQ(file.counts().wins, 230);
  EXPECT_EQ(file.counts().max_distance, 11);
  // A king on 22 holds one on 29, which has to step into a capture.
  const std::uint32_t number = SliceIndex(Subslice{kKingAgainstKing}).of(game_of("B:WK22:BK29").position());
  EXPECT_EQ(outcome_in(file.page(0)[PageLayout::outcome_byte(number)], number), Outcome::loss);
}

TEST(TableFile, NoticesAnyChangedByteAndAnyCut) {
  const std::string whole = sample_of_version_1();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 4;
    EXPECT_THAT(fault_in(changed), HasSubstr("1k0m-1k0m.endgame: ")) << at;
    EXPECT_THAT(fault_in(whole.substr(0, at)), HasSubstr(at == 0 ? "empty" : "cut short")) << at;
  }
  EXPECT_THAT(fault_in(whole + '\n'), HasSubstr("longer than"));
}

constexpr Slice kKingAgainstMan{.own_kings = 1, .other_men = 1};

std::string sample_of_version_2() { return contents_of(source_path("tests/data/table-version-2.endgame")); }

TEST(TableFile, ReadsVersion2) {
  const std::string bytes = sample_of_version_2();
  const TableFile file = TableFile::in_memory(kKingAgainstMan, bytes);
  EXPECT_EQ(file.layout(), (TableLayout{.divided = true, .distances = true}));
  EXPECT_EQ(file.counts().positions(), 28 * 31);
  TableSet tables(file.pages(), 1);
  tables.add(file);
  // The king goes to 22, and takes the man when it steps out. A man on 5 is past the king.
  EXPECT_EQ(tables.outcome(game_of("B:W29:BK18").position()), Outcome::win);
  EXPECT_EQ(tables.distance(game_of("B:W29:BK18").position()), 2);
  EXPECT_EQ(tables.outcome(game_of("B:W5:BK32").position()), Outcome::draw);
}

TEST(TableFile, NoticesAChangedByteOrACutInVersion2) {
  const std::string whole = sample_of_version_2();
  for (std::size_t at = 1; at < whole.size(); at += 3) {
    std::string changed = whole;
    changed[at] ^= 4;
    EXPECT_THAT(fault_in(changed, kKingAgainstMan), HasSubstr("1k0m-0k1m.endgame: ")) << at;
    EXPECT_THAT(fault_in(whole.substr(0, at), kKingAgainstMan), HasSubstr("cut short")) << at;
  }
  EXPECT_THAT(fault_in(table_head_bytes(kKingAgainstMan, {.divided = true}, {}, {}), kKingAgainstMan),
              HasSubstr("lacks a subslice"));
  EXPECT_THAT(fault_in(table_file_bytes({2, 2, 2, 2}, {}, {}), {2, 2, 2, 2}), HasSubstr("claims to be undivided"));
}

// Three kings against three have 4960 * 4960 numbers, and so 1502 pages of outcomes and 6007 of distances. Each takes
// four bytes of the cache. The directory is in memory only in version 1, at eight bytes a page and four more.
TEST(TableSet, KnowsTheMemoryOfItsIndexes) {
  const Slice slice{.own_kings = 3, .other_kings = 3};
  const std::string bytes = table_file_bytes(slice, {}, std::vector<std::string>(1502 + 6007, "a"));
  const std::vector<TableFile> files(100, TableFile::in_memory(slice, bytes));
  EXPECT_EQ(TableSet::megabytes_to_index(files), 100 * (1502 + 6007) * 4 >> 20);
  EXPECT_EQ(TableFile::in_memory(kKingAgainstKing, sample_of_version_1()).directory_bytes(), 2 * 8 + 4);
}

TEST(TableFile, RefusesAForeignANewerAndARenamedFile) {
  EXPECT_THAT(fault_in("BASE0011.00 +\n"), HasSubstr("not a Damier endgame table"));
  EXPECT_THAT(fault_in(sample_of_version_1().replace(8, 1, "\3")), HasSubstr("version 3 is newer"));
  EXPECT_THAT(fault_in(sample_of_version_1(), {.own_men = 1, .other_men = 1}),
              HasSubstr("holds the table of 1k0m-1k0m, not that of 0k1m-0k1m"));
}

}  // namespace
}  // namespace damier
