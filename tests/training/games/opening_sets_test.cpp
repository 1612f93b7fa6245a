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
  for (const Game& game : load_opening_list(folder / name, max_plies))
    openings.push_back(
        fmt::format("{}|{}", game.start() == Position::start() ? "" : to_fen(game.start()), to_text(game.moves())));
  return openings;
}

std::string refusal_of(const std::string& name, const std::string& text) {
  return error_of([&] { openings_in(name, text); });
}

TEST(OpeningSets, TheBallotsGoByName) {
  EXPECT_EQ(load_opening_list("3move").size(), 156);
  EXPECT_EQ(load_opening_list("2move").size(), 47);
  EXPECT_EQ(load_opening_list("11man")[0].start().occupied().count(), 22);
  EXPECT_EQ(load_opening_list("11man-acf").size(), 2409);
}

TEST(OpeningSets, ALineIsAFenOrMovesOrBoth) {
  EXPECT_THAT(openings_in("book.txt",
                          "\xef\xbb\xbf# A book\r\nW:W21,K30:B1,2 # two each\r\n\r\nstartpos\r\n"
                          "startpos moves 11-15\r\n9-13\t22-18\r\nB:W18,32:B14\tmoves\t14x23"),
              ElementsAre("W:W21,K30:B1,2|", "|", "|11-15", "|9-13 22-18", "B:W18,32:B14|14x23"));
}

TEST(OpeningSets, PdnIsKnownByItsNameAndMayBeCut) {
  const std::string text = "[Event \"a\"]\n1. 11-15 {best} 23-19\n2. 8-11 *\n\n[FEN \"W:W21,K30:B1,2\"]\n*\nB:W21:B1\n";
  for (const char* name : {"book.pdn", "BOOK.PDN"})
    EXPECT_THAT(openings_in(name, text, 2), ElementsAre("|11-15 23-19", "W:W21,K30:B1,2|", "B:W21:B1|"));
}

TEST(OpeningSets, TheNameAloneSaysWhetherALineEndsAnOpening) {
  const std::string text = "1. 11-15 23-19\n2. 9-13 22-18";
  EXPECT_THAT(openings_in("a.pdn", text), ElementsAre("|11-15 23-19 9-13 22-18"));
  EXPECT_THAT(openings_in("a.txt", text), ElementsAre("|11-15 23-19", "|9-13 22-18"));
  for (const char* name : {"a.txt", "a.pdn"})
    EXPECT_THAT(openings_in(name, "1. 9-13\n1. 10-14\n1. 11-15"), ElementsAre("|9-13", "|10-14", "|11-15"));
}

TEST(OpeningSets, PdnUnderAnotherNameIsRefused) {
  for (const char* text : {"[Event \"x\"]\n1. 11-15 *", "[FEN \"B:W21-32:B2-12\"]\n1. 11-15",
                           "1. 11-15 23-19\n2. 9-13 22-18 *", "1. 11-15 23-19\n2. 8-11 22-17"})
    EXPECT_THAT(refusal_of("a.txt", text), HasSubstr(" in .pdn")) << text;
}

TEST(OpeningSets, AListMayCountItsLines) {
  for (const char* text :
       {"1) 9-13 21-17\n2) 9-14 22-17", "001 9-13 21-17\n002\t9-14 22-17", "7. 9 - 13 21-17 *\n8. 1. 9-14 22-17 *",
        "1 startpos moves 9-13 21-17\n2 9-14 22-17", "(1) 9-13 21-17\n(2) 9-14 22-17", "9 - 13 21-17\n1000 9-14 22-17"})
    EXPECT_THAT(openings_in("a.txt", text), ElementsAre("|9-13 21-17", "|9-14 22-17")) << text;
}

TEST(OpeningSets, ALineMayHaveWhatPdnAllowsAmongMoves) {
  for (const char* text :
       {"1. 11-15 23-19 # a note", "1. 11-15 23-19 * # a note", "11-15, 23-19 ; a note: one", "11-15 23-19# a note",
        "; first\n11-15! {best} 23-19 Old Fourteenth", "\"11-15 23-19\"", "# Caf\xe9\r\n11\22615 23-19\r\n"})
    EXPECT_THAT(openings_in("a.txt", text), ElementsAre("|11-15 23-19")) << text;
}

TEST(OpeningSets, NoOpeningIsLeftOutUnsaid) {
  EXPECT_THAT(refusal_of("a.pdn", "1. 9-13 *\nCross: 11-15 23-18 *"), HasSubstr("a.pdn:2: the line holds moves"));
  EXPECT_THAT(refusal_of("a.pdn", "[FEN \"?:W21:B1\"] *"), HasSubstr("the side to move is unknown"));
  for (const char* line : {"Cross: 11-15 23-18", "3. 9-l5", "My list", "12.", "9-13 * 9-14", "B:W21:B1 B:W22:B1"})
    EXPECT_THAT(refusal_of("a.txt", fmt::format("9-13\n\n{}\n9-14", line)), HasSubstr("a.txt:3: ")) << line;
}

TEST(OpeningList, GivesBackEachGameAndShufflesAsAVectorDoes) {
  Random random(3);
  std::vector<Game> games{Game()};
  for (const Position& start : strewn_positions(100, random)) {
    Game& game = games.emplace_back(start);
    while (!game.ending() && random.chance(0.9)) game.play(random.pick(legal_moves(game.position())));
  }
  OpeningList list;
  for (const Game& game : games) list.push_back(game);
  list.shuffle(Random(4));
  Random(4).shuffle(games);
  ASSERT_EQ(list.size(), games.size());
  for (std::size_t place = 0; place < games.size(); ++place) {
    EXPECT_EQ(list[place].start(), games[place].start());
    EXPECT_EQ(to_text(list[place].moves()), to_text(games[place].moves()));
  }
}

TEST(OpeningSets, AFaultIsNamedWithItsPlace) {
  EXPECT_THAT(refusal_of("a.fen", "startpos\nB:W33:B1\n"), HasSubstr("a.fen:2: "));
  EXPECT_THAT(refusal_of("a.fen", "11-15 11-16\n"), HasSubstr("a.fen:1: illegal move 1... 11-16"));
  EXPECT_THAT(refusal_of("a.fen", "\nB:W1:B\n"), HasSubstr("a.fen:2: the game is already over"));
  EXPECT_THAT(refusal_of("a.fen", "# nothing\n"), HasSubstr("a.fen: it holds no opening"));
  EXPECT_THAT(refusal_of("a.pdn", "1. 11-15 *\n\n1. 11-17 *\n"), HasSubstr("a.pdn:3: game 2: illegal move"));
  EXPECT_THAT(refusal_of("a.pdn", "[FEN \"B:W18:B14\"]\n1. 14x23 *\n"), HasSubstr("game 1: the game is already over"));
}

}  // namespace
}  // namespace damier
