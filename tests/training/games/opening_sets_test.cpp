#include "training/games/openings.hpp"

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

// Each opening as its first position, unless that is the start, and its moves.
std::vector<std::string> openings_in(const std::string& name, const std::string& text,
                                     std::optional<std::size_t> max_plies = {}) {
  const ScratchFolder folder;
  replace_file(folder / name, text);
  std::vector<std::string> openings;
  for (const Game& game : load_openings(folder / name, max_plies))
    openings.push_back(
        fmt::format("{}|{}", game.start() == Position::start() ? "" : to_fen(game.start()), to_text(game.moves())));
  return openings;
}

std::string refusal_of(const std::string& name, const std::string& text) {
  return error_of([&] { openings_in(name, text); });
}

TEST(OpeningSets, TheBallotsGoByName) {
  EXPECT_EQ(load_openings("3move").size(), 156);
  EXPECT_EQ(load_openings("2move").size(), 47);
  EXPECT_EQ(load_openings("11man").front().start().occupied().count(), 22);
}

TEST(OpeningSets, ALineIsAFenOrMovesOrBoth) {
  EXPECT_THAT(openings_in("book.txt",
                          "\xef\xbb\xbf# A book\r\nW:W21,K30:B1,2 # two each\r\n\r\nstartpos\r\n"
                          "startpos moves 11-15\r\n9-13\t22-18\r\nB:W18,32:B14\tmoves\t14x23"),
              ElementsAre("W:W21,K30:B1,2|", "|", "|11-15", "|9-13 22-18", "B:W18,32:B14|14x23"));
}

TEST(OpeningSets, PdnIsKnownByItsContentsAndMayBeCut) {
  const std::string text = "[Event \"a\"]\n1. 11-15 {best} 23-19 2. 8-11 *\n\n[FEN \"W:W21,K30:B1,2\"]\n*\n";
  EXPECT_THAT(openings_in("book.txt", text, 2), ElementsAre("|11-15 23-19", "W:W21,K30:B1,2|"));
}

TEST(OpeningSets, AFaultIsNamedWithItsPlace) {
  EXPECT_THAT(refusal_of("a.fen", "startpos\nB:W33:B1\n"), HasSubstr("a.fen:2: "));
  EXPECT_THAT(refusal_of("a.fen", "11-15 11-16\n"), HasSubstr("a.fen:1: illegal move '11-16'"));
  EXPECT_THAT(refusal_of("a.fen", "\nB:W1:B\n"), HasSubstr("a.fen:2: the game is already over"));
  EXPECT_THAT(refusal_of("a.fen", "# nothing\n"), HasSubstr("a.fen: it holds no opening"));
  EXPECT_THAT(refusal_of("a.pdn", "1. 11-15 *\n\n1. 11-17 *\n"), HasSubstr("a.pdn:3: game 2: illegal move"));
  EXPECT_THAT(refusal_of("a.pdn", "[FEN \"B:W18:B14\"]\n1. 14x23 *\n"), HasSubstr("game 1: the game is already over"));
}

}  // namespace
}  // namespace damier
