#include "engine/endgames/format/table_file.hpp"

#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

constexpr Slice kKingAgainstKing{.own_kings = 1, .other_kings = 1};

std::string sample_of_version_1() {
  const std::string digits =
      "44414d494552454701000000210000000000000001000100e6000000000000008e020000000000006c000000000000000b87f65562cb"
      "625c75890036e231e0650052b072e7ed8fbb11c4200c44ed8012d40f2528f03ab89c847e5c0201aef2f4bb2a6edfceb09ad182c481a4"
      "4d4c7779e1025efcaa2bd4347c8a05cdab7d9d9a81132d635b36f6053f5d1f98f2bec2d520e119509b3b30ac6dca760604b260f2b562"
      "a2cd1d3aa2816e72077aecbbee25fee0a38f54402a507bde55a9ffd1e6f6faf6410821841042082184fc035fedd2c10ac0200c03d0c3"
      "1091feffff8eb1aa6d5cd143d929ef9281826ba8c881ebd51349c5f4a2f393a7771a2a5e8b3253ddd1a246ae0504d5e62958cc17bc94"
      "0d7f6ace3f9bf2f907337dff821c1752d7e661e6d73df0797a6e16c927111111111191ba01";
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  return bytes;
}

std::string fault_in(const std::string& bytes, const Slice& slice = kKingAgainstKing) {
  return error_of([&] { TableFile::in_memory(slice, bytes).check_every_page(); });
}

TEST(TableFile, ReadsVersion1) {
  const std::string bytes = sample_of_version_1();
  const TableFile file = TableFile::in_memory(kKingAgainstKing, bytes);
  EXPECT_EQ(file.counts().wins, 230);
  EXPECT_EQ(file.counts().max_distance, 11);
  // A king on 22 holds one on 29, which has to step into a capture.
  const std::uint32_t number = SliceIndex(kKingAgainstKing).of(game_of("B:WK22:BK29").position());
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

TEST(TableFile, RefusesAForeignANewerAndARenamedFile) {
  EXPECT_THAT(fault_in("BASE0011.00 +\n"), HasSubstr("not a Damier endgame table"));
  EXPECT_THAT(fault_in(sample_of_version_1().replace(8, 1, "\2")), HasSubstr("version 2 is newer"));
  EXPECT_THAT(fault_in(sample_of_version_1(), {.own_men = 1, .other_men = 1}),
              HasSubstr("holds the table of 1k0m-1k0m, not that of 0k1m-0k1m"));
}

}  // namespace
}  // namespace damier
