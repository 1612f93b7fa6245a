#include <set>

#include "engine/engine.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/storage/sealed_file.hpp"
#include "tests/support/fixtures.hpp"
#include "training/games/openings.hpp"
#include "training/tools/spsa.hpp"
#include "training/tools/tools.hpp"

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
  for (int seed = 0; seed < 40; ++seed) choices.insert(to_text(book.choose(Position::start(), Random(seed))->move));
  return choices;
}

TEST(Book, VariesAmongEqualMovesAlsoAfterARoundTrip) {
  Book book;
  add_position(book, "", {{"11-15", 5}, {"9-14", 3}, {"9-13", 2}});
  EXPECT_THAT(choices_of(Book::decode(book.encode())), ElementsAre("11-15", "9-14"));
  EXPECT_FALSE(book.choose(game_of("", "11-15").position(), Random(1)));
}

TEST(Book, OfTheFirstFormatStillOpens) {
  const Book book = Book::load(source_path("tests/data/book-v1.book"));
  EXPECT_EQ(book.size(), 210U);
  EXPECT_EQ(book.moves_in(Position::start()).size(), 7U);
}

TEST(Book, RefusesAnImpossiblePosition) {
  const std::string bytes = seal({"DAMIERBK", "book", 1, 100}, std::string(13, '\xff'));
  EXPECT_THAT(error_of([&] { (void)Book::decode(bytes); }), HasSubstr("impossible position"));
}

TEST(DropOut, FollowsTheBestLineUntilAWorseMoveIsCheaper) {
  const std::vector roots{Position::start()};
  Book book;
  EXPECT_THAT(next_positions(book, roots, 4), ElementsAre(Position::start()));
  add_position(book, "", {{"11-15", 6}, {"9-14", 0}});
  add_position(book, "11-15", {{"23-19", -6}});
  EXPECT_THAT(next_positions(book, roots, 4), ElementsAre(game_of("", "11-15 23-19").position()));
  add_position(book, "11-15 23-19", {{"8-11", 6}});
  EXPECT_THAT(next_positions(book, roots, 4), ElementsAre(game_of("", "9-14").position()));
}

TEST(DropOut, GivesUpAMoveThatALaterPositionRefutes) {
  Book book;
  add_position(book, "", {{"11-15", 6}, {"9-14", 0}});
  add_position(book, "11-15", {{"23-19", -6}});
  add_position(book, "11-15 23-19", {{"8-11", -30}});
  back_up_scores(book, std::vector{Position::start()});
  EXPECT_THAT(choices_of(book), ElementsAre("9-14"));
}

TEST(BookCommand, GrowsOneBookOnAnyThreadsAndAcrossAResume) {
  const ScratchFolder folder;
  const auto grow = [&](const std::string& flags) {
    return shell(fmt::format("cd {} && damier-train book --nodes 20 --hash 1 {}", folder.path().string(), flags));
  };
  ASSERT_EQ(grow("--rounds 2 --threads 1 --out whole.book").status, 0);
  ASSERT_EQ(grow("--rounds 1 --threads 2 --out parts.book").status, 0);
  EXPECT_THAT(grow("--rounds 1 --out parts.book").err, HasSubstr("--resume"));
  ASSERT_EQ(grow("--rounds 1 --threads 2 --out parts.book --resume").status, 0);
  EXPECT_TRUE(Book::load(folder / "parts.book") == Book::load(folder / "whole.book"));
  EXPECT_GT(Book::load(folder / "whole.book").size(), 300U);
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

TEST(Spsa, FindsTheConstantThatWins) {
  Spsa spsa({});
  for (int pair = 0; pair < 2000; ++pair) {
    const Spsa::Trial trial = spsa.trial(Random(pair));
    spsa.learn(trial, std::abs(trial.one.lmr_base - 200) < std::abs(trial.other.lmr_base - 200) ? 1 : -1, 0.02);
  }
  EXPECT_NEAR(spsa.best().lmr_base, 200, 10);
}

TEST(TuneCommand, PrintsConstantsThatTheEngineTakes) {
  const ShellResult tuned = shell("damier-train tune --pairs 12 --nodes 300 --rate 1");
  ASSERT_EQ(tuned.status, 0) << tuned.err;
  EXPECT_NE(SearchParameters::parse(trim(tuned.out)), SearchParameters());
}

}  // namespace
}  // namespace damier
