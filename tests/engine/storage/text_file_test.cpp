#include "engine/storage/text_file.hpp"

#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

using namespace std::string_view_literals;

struct Saved {
  std::string_view bytes, text;
};

constexpr Saved kSavedTexts[] = {
    {"", ""},
    {"a\r\nb\rc\n\r\nd", "a\nb\nc\n\nd"},
    {"\xef\xbb\xbfRen\xc3\xa9 \xf0\x9f\x98\x80", "René 😀"},
    {"Ren\xe9 \x93\x80\x94 \x9f", "René “€” Ÿ"},
    {"\xc3\xa9 and \xe9", "é and é"},
    {"\xc0\xaf \xed\xa0\x80", "À¯ í\u00a0€"},  // Too long a form, and a surrogate: neither is UTF-8.
    {"\xff\xfeR\0\xe9\0\r\0\n\0\x3d\xd8\0\xde"sv, "Ré\n😀"},
    {"\xfe\xff\0R\0\xe9\xd8\x3d\xde\0"sv, "Ré😀"},
    {"R\0\xe9\0"sv, "Ré"},
    {"\0R\0\xe9"sv, "Ré"},
    {"\xff\xfe\0\0R\0\0\0\0\xf6\x01\0"sv, "R😀"},
    {"\xff\xfe\x3d\xd8R\0!"sv, "\ufffdR\ufffd"},
    {"\0\0\xfe\xff\0\0\0R\0\0\xd8\0"sv, "R\ufffd"},
    {"\xff\xfe", ""},
    {"[Black \"Niccol\xc3\xb2\"] Ren\xe9", "[Black \"Niccolò\"] René"},
    {"one\n\x1a\xef\xbb\xbftwo", "one\ntwo"},
};

TEST(TextFile, ReadsTextHoweverItWasSaved) {
  for (const Saved& saved : kSavedTexts) EXPECT_EQ(decode_text(saved.bytes), saved.text);
}

TEST(TextFile, GivesTheSameTextAByteAtATime) {
  for (const Saved& saved : kSavedTexts) {
    TextDecoder decoder;
    std::string text;
    for (const char byte : saved.bytes) text += decoder.decode({&byte, 1}, false);
    EXPECT_EQ(text + decoder.decode("", true), saved.text);
  }
}

TEST(TextFile, StreamsAFileOfManyPieces) {
  const ScratchFolder folder;
  std::string bytes, expected, text;
  for (int line = 0; line < 50'000; ++line) {
    bytes += "€\r\n";
    expected += "€\n";
  }
  replace_file(folder / "long.txt", bytes);
  TextFile file(folder / "long.txt");
  for (std::string piece; !(piece = file.read()).empty();) text += piece;
  EXPECT_TRUE(text == expected);
}

TEST(TextFile, RefusesABinaryFileByName) {
  const ScratchFolder folder;
  replace_file(folder / "games.zip", "PK\3\4\x14\0\0\0"sv);
  EXPECT_THAT(error_of([&] { (void)read_text_file(folder / "games.zip", 100); }),
              HasSubstr("games.zip: not a text file"));
}

}  // namespace
}  // namespace damier
