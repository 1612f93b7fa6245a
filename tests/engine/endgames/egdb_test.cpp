#include <cstdlib>

#include "engine/engine.hpp"
#include "engine/notation/fen.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

constexpr int kCake = 2, kKingsrow = 9, kItalian = 7, kMovesToConversion = 5;

class Egdb : public ::testing::Test {
 protected:
  Egdb() { use_driver(MOCK_EGDB_DRIVER); }
  ~Egdb() override { unsetenv(egdb::kDriverVariable); }

  static void use_driver(const Path& file) { setenv(egdb::kDriverVariable, file.c_str(), 1); }
  const Path& database(int kind, int pieces) const {
    replace_file(folder_ / "db.idx", fmt::format("{} {}", kind, pieces));
    replace_file(folder_ / "db.cpr", "");
    return folder_.path();
  }
  std::string refusal() const {
    return error_of([&] { Engine({.hash_megabytes = 1}).set_option("EndgamePath", folder_.path().string()); });
  }

  ScratchFolder folder_;
};

// The mock answers wrongly wherever either side could capture.
TEST_F(Egdb, ResolvesCapturesAndThreatsForEitherSide) {
  const egdb::Database theirs(egdb::identify(database(kCake, 4)), 1);
  const EndgameTables ours;
  int threats = 0;
  for (Position position : played_positions(3000, Random(1))) {
    for (Squares* const side : {&position.own, &position.other})
      while (side->count() > 2) *side -= Squares(side->first());
    position.kings &= position.occupied();
    if (position.other.none()) continue;
    threats += !must_capture(position) && must_capture(position.passed()) ? 1 : 0;
    const std::optional<Outcome> truth = ours.outcome(position);
    EXPECT_EQ(theirs.outcome(position, egdb::Effort::thorough), truth) << to_fen(position);
    for (const egdb::Effort effort : {egdb::Effort::quick, egdb::Effort::in_memory})
      EXPECT_EQ(theirs.outcome(position, effort).value_or(*truth), truth) << to_fen(position);
  }
  EXPECT_GT(threats, 20);
}

TEST_F(Egdb, LooksAtTheMovesWhereOnlyTheOtherSidesTurnIsStored) {
  const egdb::Database theirs(egdb::identify(database(kKingsrow, 4)), 1);
  EXPECT_EQ(theirs.outcome(parse_fen("W:WK1:BK31,K32"), egdb::Effort::quick), Outcome::loss);
  EXPECT_EQ(theirs.outcome(parse_fen("W:WK1,K2:BK32"), egdb::Effort::quick), Outcome::win);
}

TEST_F(Egdb, IsClosedBeforeItIsOpenedAgainAndOnlyForAChange) {
  Engine engine({.hash_megabytes = 1, .endgame_path = database(kKingsrow, 10)});
  engine.set_option("EndgameCache", "16");
  engine.set_option("EndgameCache", "16");
  engine.set_option("EndgamePieces", "10");
  EXPECT_EQ(contents_of(folder_ / "handles"), "111");
  EXPECT_EQ(contents_of(folder_ / "opened"), "0 10 8");
}

TEST_F(Egdb, AsksOnlyAboutTheMaterialThatADatabaseHas) {
  const Position five_against_one = parse_fen("B:WK1:BK28,K29,K30,K31,K32"), level = parse_fen("B:W30,31,32:B1,2,3");
  const Position ten = parse_fen("B:W28-32:B1-5"), nine = parse_fen("W:W29-32:B1-5");
  EXPECT_EQ(EndgameTables({database(kCake, 8)}).outcome(five_against_one), std::nullopt);
  EXPECT_EQ(EndgameTables({database(kKingsrow, 5)}).outcome(five_against_one), std::nullopt);
  EXPECT_EQ(EndgameTables({database(kKingsrow, 6), 5}).outcome(five_against_one), std::nullopt);
  const EndgameTables tables({database(kKingsrow, 12)});
  EXPECT_EQ(tables.max_pieces(), 10);
  EXPECT_EQ(tables.outcome(five_against_one), Outcome::win);
  EXPECT_EQ(tables.outcome(five_against_one, egdb::Effort::in_memory), std::nullopt);
  EXPECT_EQ(tables.outcome(nine), Outcome::loss);
  EXPECT_EQ(tables.outcome(level), std::nullopt);
  EXPECT_TRUE(tables.lacks_distances(ten));
  EXPECT_EQ(tables.value(parse_fen("B:WK29:BK18")), TableValue(Outcome::win, 3));
}

TEST_F(Egdb, SharesTheCacheAndStaysClosedIfItAddsNothing) {
  EXPECT_EQ(describe_tables(database(kCake, 4)),
            "Cake's databases for 4 pieces. 85 tables, with the built-in ones. The largest are for 5 pieces.");
  EXPECT_THAT(EndgameTables({folder_.path()}).take_faults(), ElementsAre());
  EXPECT_FALSE(std::filesystem::exists(folder_ / "opened"));
  EXPECT_EQ(EndgameTables({database(kCake, 8), 6, 16}).max_pieces(), 6);
  EXPECT_EQ(contents_of(folder_ / "opened"), "0 6 8");
}

TEST_F(Egdb, TheEngineWinsByIt) {
  Engine engine({.hash_megabytes = 1});
  engine.set_option("EndgamePath", database(kCake, 5).string());
  Game game = game_of("B:WK1:BK29,K30,K31,K32");
  engine.set_game(game);
  EXPECT_GT(engine.search({.depth = 3}).score, kMaxEvaluation);
  for (; !game.ending(); engine.set_game(game)) game.play(engine.search({.nodes = 2000}).best.value());
  EXPECT_EQ(game.ending()->result, Result::black_wins);
  EXPECT_THAT(engine.take_faults(), ElementsAre());
}

TEST_F(Egdb, SaysWhyAFolderCannotBeUsed) {
  database(kItalian, 6);
  EXPECT_THAT(refusal(), HasSubstr("Italian checkers"));
  database(kMovesToConversion, 6);
  EXPECT_THAT(refusal(), HasSubstr("only distances"));
  replace_file(folder_ / "db.idx", "damaged");
  EXPECT_THAT(refusal(), HasSubstr("does not recognise"));

  const Path deep = folder_ / std::string(200, 'a');
  make_folder(deep);
  EXPECT_THAT(error_of([&] { (void)egdb::identify(deep); }), HasSubstr("at most 200 bytes"));

  std::filesystem::remove(database(kCake, 6) / "db.cpr");
  const EndgameTables tables({folder_.path()});
  EXPECT_THAT(tables.take_faults(), ElementsAre(HasSubstr("cannot open its databases: Cannot open db.cpr")));
  EXPECT_EQ(tables.outcome(parse_fen("B:WK29:BK18")), Outcome::win);

  use_driver(folder_ / "absent.so");
  EXPECT_THAT(refusal(), ::testing::AllOf(HasSubstr("egdb driver"), HasSubstr("absent.so cannot be loaded")));
  use_driver("libm.so.6");
  EXPECT_THAT(refusal(), HasSubstr("some other library"));
}

}  // namespace
}  // namespace damier
