#include "engine/endgames/endgame_tables.hpp"
#include "engine/endgames/solver/solver.hpp"
#include "engine/engine.hpp"
#include "engine/notation/fen.hpp"
#include "engine/storage/paths.hpp"
#include "engine/storage/write_lock.hpp"
#include "protocol/checkerboard/plugin.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

void flip_last_byte(const Path& file) {
  std::string bytes = contents_of(file);
  bytes.back() ^= 1;
  replace_file(file, bytes);
}

class TableFolder : public ::testing::Test {
 protected:
  ShellResult in_folder(const std::string& command, const std::string& input = "") const {
    return shell(fmt::format("cd '{}' && {}", folder_.path().string(), command), input);
  }
  ShellResult build_two_piece_tables() const { return in_folder("damier-train endgames --pieces 2 --out ."); }
  // It saves solving one: the side with more pieces always wins.
  void write_made_up_table(const Slice& slice) const {
    const std::string page = slice.own() > slice.other() ? "\xaa" : std::string(1, '\0');
    const std::vector pages(PageLayout(SliceIndex(Subslice{slice}), true).pages(), page);
    replace_file(folder_ / table_file_name(slice), table_file_bytes(slice, {}, pages));
  }

  ScratchFolder folder_;
};

TEST_F(TableFolder, TheCommandPrintsTheCounts) {
  const ShellResult result = in_folder("damier-train endgames --pieces 3 --out tables --threads 2");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("\n2\t3488\t716\t2370\t402\t11\t"));
  EXPECT_THAT(result.out, HasSubstr("\n3\t196032\t"));
  EXPECT_THAT(result.err, HasSubstr("100%"));
  EXPECT_EQ(in_folder("damier-train endgames --pieces 9 --out tables").status, 2);
  EXPECT_EQ(in_folder("damier-train endgames --pieces 3").status, 2);
}

TEST_F(TableFolder, AFailedWriteLosesOnlyTheSliceInHand) {
  const ShellResult full = in_folder("trap '' XFSZ; ulimit -f 2; damier-train endgames --pieces 3 --out tables");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("2k0m-1k0m.endgame: cannot write"));
  const Path early = folder_ / "tables/1k0m-1k0m.endgame";
  const auto written = std::filesystem::last_write_time(early);

  EXPECT_EQ(in_folder("damier-train endgames --pieces 3 --out tables").status, 0);
  EXPECT_EQ(std::filesystem::last_write_time(early), written);
  EXPECT_EQ(in_folder("damier-train endgames --pieces 3 --out fresh && diff -r tables fresh").status, 0);
}

TEST_F(TableFolder, ASecondBuildMendsADamagedTableAndOneLeftHalfWritten) {
  build_two_piece_tables();
  const Path damaged = folder_ / "1k0m-1k0m.endgame", unfinished = folder_ / "0k1m-0k1m.endgame";
  const std::string whole = contents_of(damaged);
  flip_last_byte(damaged);
  std::filesystem::rename(unfinished, temporary_for(unfinished));

  const std::string errors = build_two_piece_tables().err;
  EXPECT_THAT(errors, HasSubstr("1k0m-1k0m.endgame: damaged"));
  EXPECT_EQ(errors.find("error: "), errors.rfind("error: "));
  EXPECT_EQ(contents_of(damaged), whole);
  EXPECT_EQ(in_folder("ls").out, "0k1m-0k1m.endgame\n0k1m-1k0m.endgame\n1k0m-0k1m.endgame\n1k0m-1k0m.endgame\n");
}

// The first release wrote each table as NAME.tmp, and then renamed it.
TEST_F(TableFolder, ABuildOfTheFirstReleaseGoesOnWhereItWasStopped) {
  const Path finished = folder_ / "1k0m-1k0m.endgame";
  const std::string released = contents_of(source_path("tests/data/table-version-1.endgame"));
  replace_file(finished, released);
  replace_file(folder_ / "0k1m-1k0m.endgame.tmp", released.substr(0, 30));
  const auto written = std::filesystem::last_write_time(finished);

  const ShellResult result = build_two_piece_tables();
  EXPECT_THAT(result.err, StartsWith("3 tables to solve"));
  EXPECT_THAT(result.out, HasSubstr("\n2\t3488\t716\t2370\t402\t11\t"));
  EXPECT_EQ(std::filesystem::last_write_time(finished), written);
  EXPECT_EQ(in_folder("damier-train endgames --pieces 2 --out . --verify").status, 0);
}

TEST_F(TableFolder, TheCommandFirstSaysWhatItWillCost) {
  const ShellResult result =
      in_folder("damier-train endgames --pieces 8 --pieces-a-side 4 --out tables --dry-run && ls");
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err,
              ::testing::MatchesRegex("196 tables to solve, with [0-9]{12} positions: about .* GB of disk.\n"));
  build_two_piece_tables();
  EXPECT_THAT(in_folder("damier-train endgames --pieces 3 --out . --dry-run").err,
              StartsWith("12 tables to solve, with 196032 "));
}

TEST_F(TableFolder, ChosenSlicesComeWithWhatTheyLeadToAndLackNothing) {
  EXPECT_EQ(in_folder("damier-train endgames --slices 2K0m-0k1m --out . >/dev/null && ls | cut -d . -f 1 | xargs").out,
            "0k1m-1k0m 0k1m-2k0m 1k0m-0k1m 1k0m-1k0m 1k0m-2k0m 2k0m-0k1m 2k0m-1k0m\n");
  EXPECT_THAT(EndgameTables({folder_.path()}).take_faults(), ElementsAre());
  for (const char* flags : {"--slices 5k0m-4k0m", "--slices 2k-1k", "--slices ''", "--slices 1k0m-1k0m --pieces 3"})
    EXPECT_EQ(in_folder(fmt::format("damier-train endgames --out . {}", flags)).status, 2) << flags;
}

TEST_F(TableFolder, TablesWithoutDistancesGetThemWhenAskedFor) {
  const auto has_distances = [&] { return TableFile::on_disk({1, 0, 1, 0}, folder_.path()).layout().distances; };
  const std::string without = "damier-train endgames --pieces 2 --out . --no-distances";
  EXPECT_THAT(in_folder(fmt::format("{0} && {0} --verify", without)).out,
              ::testing::ContainsRegex("(\t716\t2370\t402\t.*){2}"));
  EXPECT_FALSE(has_distances());
  build_two_piece_tables();
  EXPECT_THAT(in_folder(without).err, StartsWith("0 tables to solve"));
  EXPECT_TRUE(has_distances());
}

TEST_F(TableFolder, VerificationFindsAWrongTableWhoseChecksumsAreRight) {
  build_two_piece_tables();
  const std::string verify = "damier-train endgames --slices 0k1m-1k0m --out . --verify";
  EXPECT_EQ(in_folder(verify).status, 0);
  const TableFile file = TableFile::on_disk({1, 0, 0, 1}, folder_.path());
  std::array pages{file.page(0), file.page(1)};
  const auto fault_with = [&](const OutcomeCounts& counts) {
    replace_file(file.name(),
                 table_file_bytes(file.slice(), counts, std::array{compress_page(pages[0]), compress_page(pages[1])}));
    return in_folder("! " + verify).err;
  };
  EXPECT_THAT(fault_with({}), HasSubstr("1k0m-0k1m.endgame: its counts are wrong"));
  ++pages[1][100];
  EXPECT_THAT(fault_with(file.counts()), HasSubstr("1k0m-0k1m.endgame: page 1 does not follow"));
}

TEST_F(TableFolder, VerificationTakesWhateverTheFolderHas) {
  const std::string verify = "damier-train endgames --out . --verify";
  EXPECT_THAT(in_folder(verify).err, HasSubstr("holds no Damier endgame table"));
  ASSERT_EQ(in_folder("damier-train endgames --slices 2k0m-1k0m --out .").status, 0);
  const ShellResult verified = in_folder(verify);
  EXPECT_EQ(verified.status, 0);
  EXPECT_THAT(verified.err, StartsWith("3 tables to verify"));
  replace_file(folder_ / "4k0m-3k0m.endgame", "not a table");
  EXPECT_THAT(in_folder(verify + " --dry-run").err, StartsWith("5 tables to verify"));
}

TEST_F(TableFolder, TheEngineOpensMoreTablesThanTheSoftLimitOfFiles) {
  for (const Slice& slice : slices_up_to(5)) write_made_up_table(slice);
  const ShellResult result = in_folder("(ulimit -S -n 24 && exec damier --endgame-path .)", "isready\ngo depth 1\n");
  EXPECT_THAT(result.out, ::testing::AllOf(HasSubstr("bestmove"), Not(HasSubstr("error"))));
}

TEST_F(TableFolder, ASecondBuildAndAForeignFileAreRefused) {
  {
    const WriteLock first(folder_.path());
    EXPECT_THAT(build_two_piece_tables().err, HasSubstr("another program is writing"));
  }
  replace_file(folder_ / "0k1m-0k1m.endgame", "my notes");
  EXPECT_THAT(build_two_piece_tables().err, HasSubstr("--overwrite"));
  EXPECT_EQ(in_folder("cat *").out, "my notes");
  EXPECT_EQ(in_folder("damier-train endgames --pieces 2 --out . --overwrite").status, 0);
}

TEST_F(TableFolder, ATableOfALaterReleaseIsNotTakenForADamagedOne) {
  const std::string newer = contents_of(source_path("tests/data/table-version-1.endgame")).replace(8, 1, "\x63");
  replace_file(folder_ / "1k0m-1k0m.endgame", newer);
  EXPECT_THAT(build_two_piece_tables().err, HasSubstr("in a format that this release knows"));
  EXPECT_EQ(contents_of(folder_ / "1k0m-1k0m.endgame"), newer);
}

TEST_F(TableFolder, TheManualsRankUsesEveryCoreAndABoundOneSaysSo) {
  if (!std::filesystem::exists(program_path("damier-mpi.so"))) GTEST_SKIP() << "this build has no MPI";
  if (available_cores() < 2) GTEST_SKIP() << "there is only one core";
  const auto under = [&](const std::string& launcher) {
    return in_folder(launcher + " damier-train endgames --pieces 3 --out tables --dry-run").err;
  };
  EXPECT_THAT(under("mpirun --allow-run-as-root --map-by ppr:1:node --bind-to none"),
              HasSubstr(fmt::format("on {} threads", available_cores())));
  EXPECT_THAT(under("mpirun --allow-run-as-root -n 1 --bind-to hwthread"),
              ::testing::AllOf(HasSubstr("this rank is bound to 1 of"), HasSubstr("on 1 thread,")));
  EXPECT_THAT(under(""), Not(HasSubstr("bound")));
}

TEST_F(TableFolder, TwoRanksWriteWhatOneDoes) {
  if (!std::filesystem::exists(program_path("damier-mpi.so"))) GTEST_SKIP() << "this build has no MPI";
  const ShellResult result = in_folder(
      "damier-train endgames --pieces 3 --out one >one.txt && OMPI_MCA_btl=self,vader mpirun --allow-run-as-root "
      "--oversubscribe -n 2 "
      "damier-train endgames --pieces 3 --out two >two.txt && diff -r one two && cmp one.txt two.txt");
  EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(TableFolder, TheEngineNamesBadTablesAndPlaysOn) {
  build_two_piece_tables();
  flip_last_byte(folder_ / "1k0m-1k0m.endgame");
  replace_file(folder_ / "0k1m-0k1m.endgame", "some other program's");
  std::filesystem::remove(folder_ / "1k0m-0k1m.endgame");
  for (const ShellResult& result :
       {in_folder("damier", "setoption name EndgamePath value .\nposition fen B:WK29:BK18\ngo depth 1\n"),
        in_folder("damier --endgame-path .", "position fen B:WK29:BK18\ngo depth 1\n")}) {
    EXPECT_THAT(result.out, HasSubstr("info string error: ./1k0m-1k0m.endgame: damaged"));
    EXPECT_THAT(result.out, HasSubstr("info string error: ./0k1m-0k1m.endgame: not a Damier endgame table"));
    EXPECT_THAT(result.out, HasSubstr("info string error: .: missing: 1k0m-0k1m.endgame\n"));
    EXPECT_THAT(result.out, HasSubstr("bestmove 18-22"));
  }
  EXPECT_THAT(in_folder("damier --endgame-path .", "hub\ninit\n").out, HasSubstr("error message=\"./1k0m-1k0m"));
}

TEST_F(TableFolder, ThePlugInTakesCheckerBoardsSettingsAndShowsABadTable) {
  build_two_piece_tables();
  flip_last_byte(folder_ / "1k0m-1k0m.endgame");
  checkerboard::Plugin plugin(std::nullopt);
  EXPECT_EQ(plugin.command("set dbmbytes 32"), "");
  EXPECT_THAT(plugin.command("set dbpath " + folder_.path().string()).value(), HasSubstr("1k0m-1k0m.endgame: damaged"));
  EXPECT_EQ(plugin.command("get EndgameCache"), "32");
  EXPECT_EQ(plugin.command("get dbpath"), folder_.path().string());

  std::string status;
  const auto show = [&](std::string_view text) { status = text; };
  EXPECT_TRUE(plugin.find_move({parse_fen("W:WK15,20:B12,K28"), {.depth = 1}, false, show}).move);
  EXPECT_THAT(status, HasSubstr("1k0m-1k0m.endgame: damaged"));
  EXPECT_THAT(status, HasSubstr("table win"));
}

TEST_F(TableFolder, AFolderWithoutTablesIsRefused) {
  Engine engine({.hash_megabytes = 1});
  EXPECT_THAT(error_of([&] { engine.set_option("EndgamePath", folder_.path().string()); }),
              HasSubstr("holds no Damier endgame table"));
  EXPECT_THAT(error_of([&] { engine.set_option("EndgamePath", (folder_ / "none").string()); }),
              HasSubstr("none: cannot open the folder"));
  EXPECT_EQ(engine.options().endgame_path, "");
}

TEST_F(TableFolder, AddsToTheBuiltInTablesUntilAFileGoesBadUnderTheEngine) {
  write_made_up_table({5, 0, 1, 0});
  write_made_up_table({1, 0, 5, 0});
  const Position five_kings = parse_fen("B:WK1:BK28,K29,K30,K31,K32");
  EXPECT_EQ(EndgameTables({.folder = folder_.path()}).outcome(five_kings), Outcome::win);

  Engine engine({.hash_megabytes = 1, .endgame_path = folder_.path()});
  EXPECT_THAT(engine.take_faults(), ElementsAre(HasSubstr("missing: ")));
  std::filesystem::resize_file(folder_ / "1k0m-5k0m.endgame", 100);
  engine.set_game(Game(five_kings));
  const SearchResult result = engine.search({.depth = 3});
  EXPECT_TRUE(result.best);
  EXPECT_FALSE(is_decisive(result.score));
  EXPECT_THAT(engine.take_faults(), ElementsAre(HasSubstr("1k0m-5k0m.endgame: cut short since it was opened")));
}

TEST_F(TableFolder, TheEngineKeepsAKnownWinThoughOneMoveLeadsToAMissingTable) {
  write_made_up_table({4, 1, 1, 0});
  write_made_up_table({1, 0, 4, 1});
  Engine engine({.hash_megabytes = 1, .endgame_path = folder_.path()});
  engine.set_game(game_of("B:WK1:BK20,K21,K22,K23,28"));
  const SearchResult result = engine.search({.depth = 1});
  EXPECT_GT(result.score, kMaxEvaluation);
  EXPECT_NE(result.best.value().from(), square_numbered(28));
}

TEST_F(TableFolder, TheArenaAdjudicatesByTheTables) {
  const std::string match =
      "cat >fens && damier-arena --engine name=A cmd=damier --engine name=B cmd=damier --depth 1 --openings fens "
      "--games 2 ";
  const std::string first_position = "W:WK15,20:B12,K28\n";
  const ShellResult result = in_folder(match + "--adjudicate-endgames --pdn games && cat games", first_position);
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("the built-in endgame tables know the result"));
  EXPECT_THAT(result.out, HasSubstr("[Result \"0-1\"]"));
  EXPECT_THAT(in_folder(match, first_position).out, Not(HasSubstr("adjudication")));
  EXPECT_THAT(in_folder(match + "--adjudicate-path .", first_position).err, HasSubstr("holds no Damier endgame table"));
}

TEST_F(TableFolder, LabelsEachGoodLineAndNamesEachBadOne) {
  const ShellResult result = in_folder("cat >fens && damier-train label --positions fens",
                                       "# endings\r\nB:WK29:BK18\tnote\r\n\r\nW:WK29:BK22\nB:W33:B1\nB:WK1:BK32\n"
                                       "B:W30,31,32:B1,2,3");
  EXPECT_EQ(result.out,
            "B:WK29:BK18\twin\t3\nW:WK29:BK22\tloss\t2\nB:WK1:BK32\tdraw\t-\nB:W30,31,32:B1,2,3\tunknown\t-\n");
  EXPECT_THAT(result.err, StartsWith("error: fens:5: "));
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(in_folder("damier-train label --positions fens --out ./fens").status, 2);
}

TEST_F(TableFolder, LabelsRandomPositionsAsItLabelsThemFromAFile) {
  EXPECT_EQ(in_folder("damier-train label --random 50 --out a && damier-train label --positions a | cmp - a && "
                      "grep -cE 'win|draw|loss' a")
                .out,
            "50\n");
  EXPECT_EQ(in_folder("damier-train label --random 5 --pieces 6").status, 2);
  EXPECT_EQ(in_folder("damier-train label").status, 2);
  EXPECT_THAT(in_folder("damier-train label --positions /dev/null").err, HasSubstr("holds no position"));
}

}  // namespace
}  // namespace damier
