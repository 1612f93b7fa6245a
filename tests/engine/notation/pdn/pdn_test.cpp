#include "tests/engine/notation/pdn/reading.hpp"

namespace damier::pdn {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

constexpr std::string_view kAnnotated = R"([Event "A \"quoted\" name, C:\games"]
[Result "1/2-1/2"]
[GameType "21,B,8,8,N1,0"]

{Before the game} 1. 11-15! $1 23-19 (1... 22-18 2. 15x22 25x18 (2... 26x17
{with (brackets) and words})
%)( for CheckerBoard
3. 8-11) {after it} 2. 8-11 ({first} 2. 9-14(!?)) (2. 9-13) 2... 22-17?! {two
lines} *

)";

TEST(Pdn, CleanTextComesBackUnchanged) { EXPECT_EQ(to_pdn(only_game(kAnnotated)), kAnnotated); }

TEST(Pdn, PutsEachAnnotationWithItsMove) {
  const Record record = only_game(kAnnotated);
  EXPECT_EQ(record.tag("event"), R"(A "quoted" name, C:\games)");
  EXPECT_EQ(record.result(), Result::draw);
  EXPECT_EQ(moves_of(record), "11-15 23-19 8-11 22-17");
  const auto& plies = record.line.plies;
  EXPECT_THAT(record.line.preface, ElementsAre("Before the game"));
  EXPECT_EQ(plies[0].mark, "!");
  EXPECT_THAT(plies[0].glyphs, ElementsAre(1));
  EXPECT_EQ(to_text(plies[1].variations.at(0).plies.at(2).variations.at(0).plies.at(0).move), "26x17");
  EXPECT_EQ(plies[2].variations.size(), 2U);
  EXPECT_THAT(plies[3].comments, ElementsAre("two\nlines"));
}

TEST(Pdn, ReadsMovesHoweverTheyAreTyped) {
  for (const char* text :
       {"1. 11-15 22-18 2. 15x22 25x18", "1.11x15 22x18 2.15-22 25-18 *", "11-15, 22-18, 15:22, 25X18",
        "1. 11 - 15 1... 22–18 2.\n15×22 2. … 25x18", "01.\u00a011-15\t22-18 02. 15x\n22 25x18",
        "1. c3-d4 f6-e5 2. d4xf6 g7xe5", "1. f6-e5 c3-d4 2. e5xc3 b2xd4"})
    EXPECT_EQ(moves_of(only_game(text)), "11-15 22-18 15x22 25x18") << text;
}

TEST(Pdn, ReadsTagsHoweverTheyAreTyped) {
  const Record record = only_game(
      "[ Event  \"The \"Big\" One [1]\" ][Site \"C:\\games\\\"]\n[Black “Ann”]\n[White 'Bo']\n[Round 3]\n11-15");
  EXPECT_THAT(record.tags, ElementsAre(Tag{"Event", "The \"Big\" One [1]"}, Tag{"Site", "C:\\games\\"},
                                       Tag{"Black", "Ann"}, Tag{"White", "Bo"}, Tag{"Round", "3"}));
}

TEST(Pdn, PassesOverTextOutsideGames) {
  const std::string text =
      "My games (1946), 1-0 and all\n11-15 openings [draft\n2024-03-01\n1. Introduction\n% 9-13 22-18\n"
      "[Event \"A\"]\n1. 9-14 1-0 by forfeit\n-----\nGame 2: [Event \"B\"]\n1. 10-14 *\nThe end.";
  EXPECT_THAT(moves_of_each(text), ElementsAre("9-14", "10-14"));
  EXPECT_EQ(note_on(text), "games.pdn: left out 9 lines of text outside any game");
}

TEST(Pdn, RefusesAFileWithNoGameInIt) {
  EXPECT_THAT(error_of([] { read("Dear Ann,\nthe games are to follow."); }), StartsWith("games.pdn: not PDN"));
  EXPECT_THAT(read(" \n"), IsEmpty());
}

TEST(Pdn, FindsTheEndOfAGameWithoutAResult) {
  EXPECT_THAT(moves_of_each("[Event \"A\"] 9-13 [Event \"B\"] 9-14"), ElementsAre("9-13", "9-14"));
  EXPECT_THAT(moves_of_each("1. 9-13 22-18\n1. 9-14 22-17"), ElementsAre("9-13 22-18", "9-14 22-17"));
  EXPECT_EQ(read("[Event \"A\"]\n[Site \"a\"]\n\n[Event \"B\"]\n[Site \"b\"]\n\n[Event \"C\"]").size(), 3U);
  EXPECT_EQ(read("[Event \"A\"]\n\n[Site \"a\"]\n\n[Event \"again\"]\n\n9-13").size(), 1U);
}

TEST(Pdn, TakesTheResultFromTheTagOrElseFromTheEnd) {
  EXPECT_EQ(only_game("9-13 2-0").result(), Result::black_wins);
  EXPECT_EQ(only_game("9-13 ½–½").result(), Result::draw);
  EXPECT_EQ(only_game("[Result \"*\"] 9-13 0-1").result(), Result::white_wins);
  EXPECT_EQ(only_game("[Result \"1-1\"] 9-13 0-1").tag("Result"), "1/2-1/2");
  EXPECT_EQ(only_game("[Result \"adjourned\"] 9-13 *").tag("Result"), "adjourned");
  EXPECT_EQ(moves_of(only_game("[FEN \"B:W6,32:B1\"] 1-10 32-28 1-0")), "1x10 32-28");
}

TEST(Pdn, ATagThatIsNoResultYieldsToTheEndAndKeepsItsWords) {
  const Record record = only_game("[Result \"unknown\"]\n1. 9-14 22-18 0-1");
  EXPECT_THAT(record.tags, ElementsAre(Tag{"Result", "0-1"}, Tag{"ResultText", "unknown"}));
  EXPECT_EQ(only_game("9-13 * 0-1").result(), Result::white_wins);
  EXPECT_EQ(only_game("9-13 0-1 *").result(), Result::white_wins);
}

// At these lengths a reader that is quadratic would not finish within the tests' limit.
TEST(Pdn, LongRunsOfAnythingAreRead) {
  constexpr std::size_t kTimes = kMaxGameTokens - 10;
  EXPECT_EQ(only_game("1. 11-15 " + repeated("= ", kTimes) + "23-19").line.plies.at(0).comments.size(), kTimes);
  for (const char* tag :
       {"[Note \"a\"]\n", "[GameType \"21,W\"]\n", "[Variant \"Checkers\"]\n", "[FEN \"?:W21:B9\"]\n"})
    EXPECT_EQ(only_game(repeated(tag, kTimes) + "9-13").tags.size(), kTimes) << tag;
}

TEST(Pdn, AGameIsAddedAfterTheEndOfTheLast) {
  EXPECT_EQ(separator_after(""), "");
  EXPECT_EQ(separator_after("9-13 *\r\n\r\n"), "");
  EXPECT_EQ(separator_after("9-13 \xbd-\xbd\n"), "\n");
  EXPECT_EQ(separator_after("9-13 1-0"), "\n\n");
  EXPECT_EQ(separator_after("9-13 {1-0}\n"), "*\n\n");
  EXPECT_EQ(separator_after("9-13 % 1-0"), "\n*\n\n");
}

TEST(Pdn, AStarOnAMoveMarksItUnlessItEndsTheGame) {
  EXPECT_EQ(move_section(only_game("11-15* 22-17*")), "1. 11-15 $7 22-17 *");
}

TEST(Pdn, KeepsCommentsThatStandOutsideTheMoves) {
  const auto entries =
      read("{top}\n[Event \"A\"] 9-13 % why\n1-0 {resigned}\n\n{next}\n[Event \"B\"] 9-14 *\n\n{last}");
  EXPECT_EQ(move_section(entries.at(0).record), "{top} 1. 9-13 {why resigned} *");
  EXPECT_EQ(move_section(entries.at(1).record), "{next} 1. 9-14 {last} *");
}

TEST(Pdn, WordsAfterTheLastMoveBecomeAComment) {
  EXPECT_EQ(move_section(only_game("9-13 (9-14 and wins) 22-18Black resigns. 0-1")),
            "1. 9-13 (1. 9-14 {and wins}) 1... 22-18 {Black resigns.} *");
}

TEST(Pdn, LaterMovesSettleAShortCapture) {
  const std::string header = "[FEN \"B:W14,15,22,23:B1,10\"]\n";
  EXPECT_EQ(moves_of(only_game(header + "10x26 (10x19x26 22-17) 23-19")), "10x17x26 23-19");
  EXPECT_EQ(moves_of(only_game(header + "10x26 22-17")), "10x19x26 22-17");
  EXPECT_THAT(read(header + "10x26 *").at(0).errors,
              ElementsAre("games.pdn:2: game 1: ambiguous move 1. 10x26: write one of 10x17x26 10x19x26"));
}

TEST(Pdn, JoinsAJumpWrittenHopByHop) {
  EXPECT_EQ(moves_of(only_game("[FEN \"B:W14,15,22,23:B1,10\"] 1. 10x17 17x26 23-19")), "10x17x26 23-19");
}

TEST(Pdn, FollowsASetUpAmongTheMoves) {
  const Record record = only_game("/FEN \"W:W30:B1\"/ 30-26 1-5 /FEN \"B:W18:B14\"/ 14x23 *");
  EXPECT_EQ(to_fen(record.start), "W:W30:B1");
  EXPECT_EQ(move_section(record), "1... 30-26 2. 1-5 /FEN \"B:W18:B14\"/ 2. 14x23 *");
  EXPECT_EQ(to_fen(record.game().position()), "W:W:B23");
}

TEST(Pdn, AnIllegalMoveIsNamedAndLosesNothing) {
  const auto entries =
      read("9-13 *\n\n[Event \"B\"]\n1. 11-15 22-18\n2. 8-11 {oops} 18x11 0-1\n\n[Event \"C\"] 9-14 *");
  ASSERT_EQ(entries.size(), 3U);
  EXPECT_THAT(entries[1].errors,
              ElementsAre("games.pdn:5: game 2: illegal move 2. 8-11: a capture is compulsory (15x22)"));
  EXPECT_EQ(move_section(entries[1].record), "1. 11-15 22-18 {Not read: 8-11 (oops) 18x11} *");
  EXPECT_EQ(moves_of(entries[2].record), "9-14");
}

TEST(Pdn, AFaultInAVariationSparesTheMainLine) {
  const Entry entry = read("11-15 (9-14 24-21 (22-18) 5-9) 23-19 *").at(0);
  EXPECT_THAT(entry.errors, ElementsAre(HasSubstr("illegal move 1... 24-21")));
  EXPECT_EQ(move_section(entry.record), "1. 11-15 (1. 9-14 {Not read: 24-21 [ 22-18 ] 5-9}) 1... 23-19 *");
}

TEST(Pdn, EachFaultCostsOnlyItsOwnGame) {
  const std::pair<std::string, std::string> faults[] = {
      {"9-13 {open", "a comment is not closed"},
      {"9-13 (9-14 *", "a variation is not closed"},
      {"9-13 ) *", "a closing bracket ends no variation"},
      {"(9-14) /FEN \"W::\"/ 22-18 *", "a set-up parts a variation from the move"},
      {"9-13 then 22-18 *", "'then' is not a move"},
      {"9-13 2z-18 *", "'2z-18' is not a move"},
      {"9-13 33-28 *", "not one of the 32"},
      {"[Site \"open\n9-13 *", "the Site tag is not closed"},
      {"[FEN \"B:W1:B1\"] 1-5 *", "square 1 is named twice"},
      {"[GameType \"20\"] 32-28 *", "not English checkers"},
      {"9-13 " + repeated("(9-14 ", kMaxNesting + 1) + repeated(")", kMaxNesting + 1), "limit of 100"},
      {"9-13 " + repeated("$1", kMaxGameTokens), "limit of 200000"},
      {"9-13 {" + repeated("a", kMaxCommentBytes + 1) + "}", "limit of 1048576"},
      {"[Site \"" + repeated("a", kMaxTagBytes) + "\"]", "limit of 65536"}};
  for (const auto& [text, message] : faults) {
    const auto entries = read("[Event \"A\"]\n" + text + "\n\n[Event \"B\"]\n10-14 {fine} *");
    ASSERT_EQ(entries.size(), 2U) << message;
    EXPECT_THAT(entries[0].errors, ElementsAre(HasSubstr(message)));
    EXPECT_EQ(move_section(entries[1].record), "1. 10-14 {fine} *") << message;
  }
}

TEST(Pdn, AClosedCommentMayQuoteATag) {
  EXPECT_THAT(only_game("9-13 {see\n[Event \"B\"] too} *").line.plies.at(0).comments,
              ElementsAre("see\n[Event \"B\"] too"));
}

TEST(Pdn, TextPutIntoATagOrCommentStaysText) {
  Record record = record_of(game_of("", "11-15 23-19"));
  record.set_tag("Black", "a\"]\n[FEN \"B:W1:B2\"]\\");
  record.line.plies[0].comments = {"} 22-18 {", "x\r\n[Event \"B\"]\n% {"};
  const Record back = only_game(to_pdn(record));
  EXPECT_EQ(moves_of(back), "11-15 23-19");
  EXPECT_EQ(back.tag("Black"), "a\"] [FEN \"B:W1:B2\"]\\ ");
  EXPECT_THAT(back.line.plies[0].comments, ElementsAre(") 22-18 ( x \n [Event 'B']\n % ("));
}

TEST(Pdn, NoLineOfACommentInAVariationBeginsLikeATag) {
  const std::string text = to_pdn(only_game("11-15 (9-13 {see\n(note) 2})"));
  EXPECT_THAT(text, HasSubstr("{see\n [note] 2}"));
  EXPECT_EQ(to_pdn(only_game(text)), text);
}

TEST(Pdn, AControlCharacterReadsAsTheSpaceThatItIsWrittenAs) {
  EXPECT_EQ(only_game("[Event \"A\"][Result \"1/2\x01-1/2\"] 9-13").result(), Result::draw);
  EXPECT_THAT(only_game("9-13 {a\x1b[2Jb\x7f}").line.plies.at(0).comments, ElementsAre("a [2Jb"));
}

TEST(Pdn, ALongWordIsNotCutInsideACharacter) {
  const std::string comment = only_game("1. 9-13 a" + repeated("é", 200)).line.plies.at(0).comments.at(0);
  EXPECT_EQ(join(split_words(comment), ""), "a" + repeated("é", 200));
  EXPECT_THAT(comment, HasSubstr("é é"));
}

TEST(Pdn, RandomGamesSurviveARoundTrip) {
  Random random(5);
  for (const Position& start : strewn_positions(40, random)) {
    Game game(start);
    while (!game.ending()) game.play(random.pick(legal_moves(game.position())));
    const Record back = only_game(to_pdn(record_of(game)));
    EXPECT_EQ(back.start, start);
    EXPECT_EQ(back.line, line_of(game.moves()));
  }
}

// The counts are those of a replay by another program. It refuses playstrategy.pdn, so that has no count of plies.
TEST(Pdn, ReadsPublishedCollections) {
  if (!exists(shared_path("data/pdn"))) GTEST_SKIP() << "the collections are not part of the checkout";
  const struct {
    const char* name;
    std::size_t games;
    std::optional<std::size_t> plies;
    std::size_t errors = 0;
  } files[] = {{"tinsley", 724, 36108, 1},
               {"oca-sample", 43, 2280},
               {"tricks-traps-shots", 91, 3017},
               {"gem", 162, 0},
               {"borderclassics", 183, 62},
               {"double-corner-dyke", 1, 48},
               {"traps", 15, 325},
               {"oldbury-3", 1, 28},
               {"kingsrow-game", 1, 91},
               {"made-variations", 2, 7},
               {"playstrategy", 30, {}}};
  for (const auto& file : files) {
    SCOPED_TRACE(file.name);
    const auto entries = entries_of(Reader(shared_path(fmt::format("data/pdn/{}.pdn", file.name))));
    std::size_t plies = 0, errors = 0;
    for (const Entry& entry : entries) {
      plies += entry.record.line.plies.size();
      errors += entry.errors.size();
      if (entry.number % 10 != 1) continue;
      const Record back = only_game(to_pdn(entry.record));
      EXPECT_EQ(moves_of(back), moves_of(entry.record));
      EXPECT_EQ(to_pdn(back), to_pdn(entry.record));
    }
    EXPECT_EQ(entries.size(), file.games);
    if (file.plies) EXPECT_EQ(plies, *file.plies);
    EXPECT_EQ(errors, file.errors);
  }
}

TEST(PdnReader, KeepsPositionsWithoutMovesApart) {
  for (const char* text : {"[FEN \"B:W21:B1\"]\n[FEN \"W:W22:B2\"]\n",
                           "[Event \"a\"]\n[FEN \"B:W21:B1\"]\n{Wins}\n[Event \"b\"]\n[FEN \"W:W22:B2\"]\n{Draws}\n"}) {
    std::vector<std::string> positions;
    for (const Entry& entry : read(text)) positions.push_back(to_fen(entry.record.start));
    EXPECT_THAT(positions, ElementsAre("B:W21:B1", "W:W22:B2")) << text;
  }
}

TEST(Pdn, WritesTodaysDateAsTheSystemDoes) {
  const std::string before = today(), systems = shell("printf %s $(date +%Y.%m.%d)").out;
  EXPECT_THAT(systems, ::testing::AnyOf(before, today()));
}

}  // namespace
}  // namespace damier::pdn
