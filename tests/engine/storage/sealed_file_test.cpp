#include "engine/storage/sealed_file.hpp"

#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

constexpr FileFormat kFormat{"DAMIERXX", "sample", 2, 100};

std::string refusal_of(const std::string& bytes) {
  return error_of([&] { (void)unseal(kFormat, bytes); });
}

TEST(SealedFile, UsesTheStandardCrc) { EXPECT_EQ(checksum("123456789"), 0xcbf43926); }

TEST(SealedFile, GivesBackItsContentsAndAnOlderVersion) {
  const Unsealed file = unseal(kFormat, seal({"DAMIERXX", "sample", 1, 100}, "contents"));
  EXPECT_EQ(file.contents, "contents");
  EXPECT_EQ(file.version, 1U);
}

TEST(SealedFile, IsRefusedIfCutOrAlteredAnywhere) {
  const std::string whole = seal(kFormat, "contents");
  for (std::size_t place = 0; place < whole.size(); ++place) {
    EXPECT_NE(refusal_of(whole.substr(0, place)), "no error") << place;
    std::string altered = whole;
    altered[place] ^= 1;
    EXPECT_NE(refusal_of(altered), "no error") << place;
  }
  EXPECT_NE(refusal_of(whole + "x"), "no error");
}

TEST(SealedFile, IsRefusedIfForeignNewerOrTooLarge) {
  EXPECT_THAT(refusal_of(seal({"DAMIERYY", "other", 1, 100}, "")), HasSubstr("sample"));
  EXPECT_THAT(refusal_of(seal({"DAMIERXX", "sample", 3, 100}, "")), HasSubstr("newer"));
  EXPECT_NE(refusal_of(seal({"DAMIERXX", "sample", 2, 1000}, std::string(101, 'x'))), "no error");
}

TEST(Files, AreNamedInTheirErrors) {
  const ScratchFolder folder;
  EXPECT_THAT(error_of([&] { (void)read_sealed(kFormat, folder / "gone.x"); }), HasSubstr("gone.x: cannot open"));
  EXPECT_THAT(error_of([&] { replace_file(folder / "no/where.x", "x"); }), HasSubstr("where.x: cannot write"));
  EXPECT_THAT(error_of([] { append_to_file("/dev/full", "x"); }), HasSubstr("No space left"));
}

TEST(Files, KeepTheirPermissionsWhenReplaced) {
  const ScratchFolder folder;
  constexpr auto kPrivate = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
  replace_file(folder / "mine", "old");
  std::filesystem::permissions(folder / "mine", kPrivate);
  replace_file(folder / "mine", "new");
  EXPECT_EQ(std::filesystem::status(folder / "mine").permissions(), kPrivate);
}

}  // namespace
}  // namespace damier
