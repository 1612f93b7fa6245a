#include <set>

#include "engine/engine.hpp"
#include "engine/network/wdl.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/storage/sealed_file.hpp"
#include "tests/support/fixtures.hpp"
#include "training/book/book_search.hpp"
#include "training/book/drop_out.hpp"
#include "training/games/openings.hpp"

namespace damier {
namespace {

// Gives the named moves their scores, and all others -100.
void add_position(Book& book, const std::string& moves_before, const std::map<std::string, Score>& scores) {
  const Position position = game_of("", moves_before).position();
  std::vector<BookMove> moves;
  for (const Move move : legal_moves(position))
    moves.push_back({move, scores.contains(to_text(move)) ? scores.at(to_text(move)) : -100});
  book.set(position, moves);
}

std::set<std::string> choices_of(const Book& book) {
  std::set<std::string> choices;
  for (int seed = 0; seed < 40; ++seed)
    choices.insert(to_text(choose_among(book.moves_in(Position::start()), Random(seed))->move));
  return choices;
}

TEST(Book, VariesAmongEqualMovesAlsoAfterARoundTrip) {
  Book book;
  add_position(book, "", {{"11-15", 5}, {"9-14", 3}, {"9-13", 2}});
  EXPECT_THAT(choices_of(Book::decode(book.encode())), ElementsAre("11-15", "9-14"));
  EXPECT_FALSE(choose_among(book.moves_in(game_of("", "11-15").position()), Random(1)));
}

TEST(Book, OfTheFirstFormatStillOpens) {
  const Book book = Book::load(source_path("tests/data/book-v1.book"));
  EXPECT_EQ(book.size(), 210U);
  EXPECT_EQ(book.moves_in(Position::start()).size(), 7U);
}

TEST(Book, IsWrittenAndReadAsTheSampleOfItsVersion) {
  Book book;
  book.origin = {"--weights es.net", 123456789012, 5000};
  add_position(book, "", {{"11-15", 5}});
  const Path sample = source_path(fmt::format("tests/data/book-v{}.book", kBookFormat.version));
  EXPECT_EQ(book.encode(), contents_of(sample));
  EXPECT_TRUE(Book::load(sample).origin == book.origin);
  EXPECT_EQ(best_score(Book::load(sample).moves_in(Position::start())), 5);
}

TEST(Book, RefusesAnImpossiblePosition) {
  const std::string bytes = seal({"DAMIERBK", "book", 1, 100}, std::string(13, '\xff'));
  EXPECT_THAT(error_of([&] { (void)Book::decode(bytes); }), HasSubstr("impossible position"));
}

TEST(PackedBook, AnswersAsTheUnpackedBookDoes) {
  const Path file = source_path("tests/data/book-v1.book");
  const Book book = Book::load(file);
  const PackedBook packed = PackedBook::load(file);
  EXPECT_TRUE(Book::decode(book.encode()) == book);
  for (const Position& known : book.positions())
    for (const Position& position : {known, known.passed(), known.after(legal_moves(known)[0])})
      ASSERT_TRUE(std::ranges::equal(packed.moves_in(position), book.moves_in(position)));
}

TEST(PackedBook, KeepsTheFilesOrderOfMovesWhichIsThatOfTheirPaths) {
  for (const Position& position : strewn_positions(300, Random(1)))
    ASSERT_TRUE(std::ranges::is_sorted(moves_in_file_order(position), {}, &Move::path));
}

TEST(PackedBook, RefusesPositionsThatABinarySearchCouldNotFind) {
  Book book;
  add_position(book, "", {});
  const std::string origin = unseal(kBookFormat, Book().encode()).contents;
  const std::string contents = unseal(kBookFormat, book.encode()).contents;
  EXPECT_THAT(error_of([&] { (void)PackedBook::decode(seal(kBookFormat, contents + contents.substr(origin.size()))); }),
              HasSubstr("out of order"));
}

TEST(DropOut, GivesSeveralPositionsInTheOrderOfTheirCost) {
  Book book;
  add_position(book, "", {{"11-15", 6}, {"9-14", 0}});           // They cost 1 and 2.5.
  add_position(book, "11-15", {{"23-19", -6}, {"22-18", -10}});  // And these 1 and 2 more.
  const auto after = [](const std::string& moves) { return game_of("", moves).position(); };
  EXPECT_THAT(next_positions_by_root(book, std::vector{Position::start(), after("11-15")}, 4, 3).at(0),
              ElementsAre(after("11-15 23-19"), after("9-14"), after("11-15 22-18")));
}

TEST(BookRepair, FollowsALostGameToTheLosingMoveAndTurnsAwayFromIt) {
  // 14-18 gives two men for one.
  const Game game = game_of("B:W21,22,26,27,30,31,32:B1,2,3,4,10,11,14", "1-5 32-28 14-18 22x15x6 2x9 27-23 3-7");
  Book book;
  Engine engine({.hash_megabytes = 1});
  BookSearch search(engine, book, 300);
  search.add_until_lost({game, Result::draw});
  EXPECT_EQ(search.added().size(), 0U);
  search.add_until_lost({game, Result::white_wins});
  EXPECT_EQ(search.added().size(), 3U);
  EXPECT_NE(choose_among(search.added().moves_in(game.positions()[2]), Random(1))->move, game.moves()[2]);
}

TEST(BookRepair, GoesOnPastABallotThatAlreadyLooksLost) {
  const Game game = game_of("", "9-13 22-18 11-15 18x11 8x15 21-17 13x22 25x11 7x16");
  Score lost = 0;
  while (!WdlModel().chances(lost, Position::start()).is_lost()) --lost;
  Book book;
  add_position(book, "", {{"9-13", 0}});
  add_position(book, "9-13", {{"22-18", 0}});
  add_position(book, "9-13 22-18", {{"10-15", 0}, {"11-15", lost}});
  add_position(book, "9-13 22-18 11-15", {{"18x11", -lost}});
  Engine engine({.hash_megabytes = 1});
  BookSearch search(engine, book, 300);
  search.add_until_lost({game, Result::white_wins});
  EXPECT_FALSE(search.added().moves_in(game.positions()[4]).empty());
}

TEST(BookSearch, ScoresEveryMoveOnTheWayToAWin) {
  Engine engine({.hash_megabytes = 4});
  const Book book;
  BookSearch search(engine, book, 20'000);
  Game game = game_of("B:W21,K28,K32:BK1,K5,K6,12");
  while (game.position().occupied().count() > 4 && game.moves().size() < 40) {
    const std::span<const BookMove> moves = search.add(game.position());
    ASSERT_EQ(moves.size(), legal_moves(game.position()).size());
    game.play(std::ranges::max(moves, {}, &BookMove::score).move);
  }
}

TEST(DropOut, FollowsTheBestLineUntilAWorseMoveIsCheaper) {
  const std::vector roots{Position::start()};
  Book book;
  const auto next_positions = [&] { return next_positions_by_root(book, roots, 4, 1).at(0); };
  EXPECT_THAT(next_positions(), ElementsAre(Position::start()));
  add_position(book, "", {{"11-15", 6}, {"9-14", 0}});
  add_position(book, "11-15", {{"23-19", -6}});
  EXPECT_THAT(next_positions(), ElementsAre(game_of("", "11-15 23-19").position()));
  add_position(book, "11-15 23-19", {{"8-11", 6}});
  EXPECT_THAT(next_positions(), ElementsAre(game_of("", "9-14").position()));
}

TEST(DropOut, GivesUpAMoveThatALaterPositionRefutes) {
  Book book;
  add_position(book, "", {{"11-15", 6}, {"9-14", 0}});
  add_position(book, "11-15", {{"23-19", -6}});
  add_position(book, "11-15 23-19", {{"8-11", -30}});
  back_up_scores(book, std::vector{Position::start()});
  EXPECT_THAT(choices_of(book), ElementsAre("9-14"));
}

class BookCommand : public ::testing::Test {
 protected:
  ShellResult train(const std::string& flags, const std::string& launcher = "") const {
    return shell(
        fmt::format("cd {} && {} damier-train book --nodes 20 --hash 1 {}", folder.path().string(), launcher, flags));
  }
  Book book(const Path& name) const { return Book::load(folder / name); }

  const ScratchFolder folder;
};

TEST_F(BookCommand, GrowsOneBookOnAnyThreadsAndAcrossAResume) {
  ASSERT_EQ(train("--rounds 2 --threads 1 --out whole.book").status, 0);
  ASSERT_EQ(train("--rounds 1 --threads 2 --out parts.book").status, 0);
  EXPECT_THAT(train("--rounds 1 --out parts.book").err, HasSubstr("--resume"));
  ASSERT_EQ(train("--positions 300 --threads 2 --out parts.book --resume").status, 0);
  EXPECT_TRUE(book("parts.book") == book("whole.book"));
  EXPECT_GT(book("whole.book").size(), 300U);
}

TEST_F(BookCommand, GoesOnOnlyWithTheEngineThatBeganItAndKeepsItsNodes) {
  std::filesystem::copy(source_path("weights/es.net"), folder / "a.net");
  std::filesystem::copy(source_path("weights/es.net"), folder / "same.net");
  ASSERT_EQ(train("--rounds 1 --weights a.net --out b").status, 0);
  const Book first = book("b");
  replace_file(folder / "a.net", contents_of(source_path("weights/paper.net")));
  for (const std::string flags : {"", "--weights a.net", "--weights same.net --endgame-pieces 0"}) {
    const ShellResult result = train("--rounds 1 --out b --resume " + flags);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("b: it was made with --weights a.net"));
  }
  EXPECT_TRUE(book("b") == first);
  shell(fmt::format("cd {} && damier-train book --hash 1 --rounds 1 --out b --resume --weights same.net",
                    folder.path().string()));
  EXPECT_GT(book("b").size(), first.size());
  EXPECT_EQ(book("b").origin.nodes, 20U);
}

TEST_F(BookCommand, GrowsABookOfTheFirstFormat) {
  std::filesystem::copy(source_path("tests/data/book-v1.book"), folder / "b");
  EXPECT_THAT(train("--rounds 1 --out b --resume").err, HasSubstr("does not name its network"));
  EXPECT_GT(book("b").size(), 210U);
  EXPECT_EQ(book("b").origin.engine, "the built-in network");
}

TEST_F(BookCommand, GrowsTheSameBookOnSeveralRanks) {
  if (!std::filesystem::exists(program_path("damier-mpi.so"))) GTEST_SKIP() << "this build has no MPI";
  ASSERT_EQ(train("--rounds 2 --out alone.book").status, 0);
  ASSERT_EQ(train("--rounds 1 --out ranks.book").status, 0);
  const ShellResult ranks = train("--rounds 1 --out ranks.book --resume",
                                  "OMPI_MCA_btl=self,vader mpirun --allow-run-as-root --oversubscribe -n 2");
  ASSERT_EQ(ranks.status, 0) << ranks.err;
  EXPECT_TRUE(book("ranks.book") == book("alone.book"));
}

TEST_F(BookCommand, SearchesAnOldBookAgainWithoutTouchingIt) {
  Book old;
  add_position(old, "", {{"11-15", 900}});
  add_position(old, "11-15", {{"23-19", -900}});
  replace_file(folder / "old.book", old.encode());
  EXPECT_THAT(train("--from old.book --out old.book --overwrite").err, HasSubstr("another file"));
  ASSERT_EQ(train("--from old.book --out new.book").status, 0);
  EXPECT_EQ(book("new.book").positions(), old.positions());
  EXPECT_LT(best_score(book("new.book").moves_in(Position::start())), 100);
  EXPECT_EQ(contents_of(folder / "old.book"), old.encode());
}

TEST_F(BookCommand, SearchesAnOldBookAgainInSeveralRuns) {
  ASSERT_EQ(train("--positions 520 --out old.book").status, 0);
  ASSERT_LE(book("old.book").size(), 1024U);  // Two rounds.
  ASSERT_EQ(train("--from old.book --out whole.book").status, 0);
  EXPECT_THAT(train("--from old.book --out parts.book --rounds 1").err, HasSubstr("--resume does the rest"));
  EXPECT_THAT(train("--from old.book --out parts.book --rounds 1 --resume").err, Not(HasSubstr("--resume")));
  EXPECT_TRUE(book("parts.book") == book("whole.book"));
}

TEST_F(BookCommand, RepairsFromTheGamesThatOnePlayerLost) {
  replace_file(folder / "games.pdn",
               "[Black \"Us\"] [White \"They\"] [Result \"0-1\"] 11-15 23-19 0-1\n\n"
               "[Black \"Us\"] [White \"They\"] [Result \"0-1\"] 10-14 32-1 0-1\n\n"
               "[Black \"Us\"] [White \"They\"] [Result \"1-0\"] 9-14 22-18 1-0\n");
  ASSERT_EQ(train("--repair games.pdn --player us --out my.book").status, 0);
  EXPECT_THAT(book("my.book").positions(), UnorderedElementsAre(Position::start(), game_of("", "11-15").position()));
  ASSERT_EQ(train("--self-play 8 --game-nodes 1 --out my.book --resume").status, 0);
  EXPECT_GT(book("my.book").size(), 2U);
}

TEST(OwnBook, CoversEveryBallotAndIsUsedOnlyInAGame) {
  Engine engine({.hash_megabytes = 1, .own_book = true});
  const Limits in_a_game{.depth = 2, .move_time = Milliseconds(60'000)};
  for (const Game& ballot : three_move_ballots()) {
    engine.set_game(ballot);
    const SearchResult result = engine.search(in_a_game);
    ASSERT_EQ(result.nodes, 0U);
    ASSERT_TRUE(legal_moves(ballot.position()).contains(*result.best));
  }
  EXPECT_GT(engine.search({.depth = 2}).nodes, 0U);
  EXPECT_THAT(error_of([&] { engine.set_option("BookFile", "gone.book"); }), HasSubstr("gone.book"));
  engine.set_option("OwnBook", "false");
  EXPECT_GT(engine.search(in_a_game).nodes, 0U);
}

TEST(PackedBook, CountsEachPositionOfASubtreeOnce) {
  Book book;
  // The two lines transpose.
  for (const char* const line : {"9-13 24-20 11-15", "11-15 24-20 9-13"}) {
    const Game game = game_of("", line);
    for (const Position& position : game.positions()) {
      std::vector<BookMove> moves;
      for (const Move move : legal_moves(position)) moves.push_back({move, 0});
      book.set(position, moves);
    }
  }
  const PackedBook packed = PackedBook::decode(book.encode());
  for (const auto& [line, size] : {std::pair("", 6U), {"9-13", 3}, {"9-13 24-20 11-15", 1}, {"12-16", 0}}) {
    EXPECT_TRUE(packed.has_subtree_of(size, game_of("", line).position())) << line;
    EXPECT_FALSE(packed.has_subtree_of(size + 1, game_of("", line).position())) << line;
  }
}

TEST(OwnBook, GivesWayToASearchThatHasMoreTimeThanTheBuiltInBookSpent) {
  const Book book = Book::load(source_path("weights/openings.book"));
  const Position leaf = in_post_order(book, std::array{Position::start()}).front();
  Engine engine({.hash_megabytes = 1, .own_book = true});
  const auto is_from_book = [&](const Position& position, int milliseconds) {
    bool answer = false;
    engine.set_game(Game(position));
    (void)engine.search(
        {.move_time = Milliseconds(milliseconds)},
        {.on_info = [&](const SearchInfo& info) { answer = info.is_from_book; }, .wants_stop = [] { return true; }});
    return answer;
  };
  EXPECT_TRUE(is_from_book(leaf, 150));
  EXPECT_FALSE(is_from_book(leaf, 250));
  EXPECT_TRUE(is_from_book(Position::start(), 60'000));
  EXPECT_FALSE(is_from_book(Position::start(), 1'000'000'000));
  engine.set_option("Threads", "2");
  EXPECT_FALSE(is_from_book(leaf, 150));
  engine.set_option("BookFile", source_path("weights/openings.book").string());
  EXPECT_TRUE(is_from_book(leaf, 1'000'000'000));
}

}  // namespace
}  // namespace damier
