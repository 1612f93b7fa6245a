#include <nlohmann/json.hpp>

#include "engine/network/network_file.hpp"
#include "engine/notation/fen.hpp"
#include "tests/support/fixtures.hpp"
#include "training/evolution/method/method.hpp"
#include "training/report/report.hpp"

namespace damier::report {
namespace {

using ::testing::IsEmpty;

std::vector<int> generations_of(const Json& list) {
  std::vector<int> generations;
  for (const Json& item : list) generations.push_back(item["generation"].get<int>());
  return generations;
}

// A small real run in the folder "run".
class Report : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(in_folder(fmt::format("{} --generations 7", kEvolve)).status, 0); }

  ShellResult in_folder(const std::string& command) const {
    return shell(fmt::format("cd '{}'\n{}", folder.path().string(), command));
  }
  Json data(const PageLimits& limits = {.heat_maps = 1}) { return run_data(paths.folder, limits, 1, warnings); }

  static constexpr std::string_view kEvolve =
      "damier-train evolve --preset paper --depth 1 --opponents 1 --parents 2 --max-moves 20 --measure-every 3 "
      "--measure-games 2 --threads 1 --out run";
  const ScratchFolder folder;
  const RunPaths paths{folder / "run"};
  Warnings warnings;
};

TEST_F(Report, IsWrittenIntoTheFolderWithTheChartLibrarysLicence) {
  const ShellResult result = in_folder("damier-train report run/");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "Open this in a browser: run/report.html\n");
  const std::string page = contents_of(paths.folder / "report.html");
  EXPECT_TRUE(page.starts_with("<!DOCTYPE html>"));
  EXPECT_NE(page.find("Permission is hereby granted"), std::string::npos);
  EXPECT_EQ(page.find(folder.path().string()), std::string::npos);
}

TEST_F(Report, IsTheSameWithAnyThreads) {
  EXPECT_EQ(run_data(paths.folder, {.heat_maps = 2}, 2, warnings), data({.heat_maps = 2}));
}

TEST_F(Report, CanBeMadeWhileTheTrainerHoldsTheFolder) {
  EXPECT_EQ(in_folder("flock run damier-train report run --out page.html && test -s page.html").status, 0);
}

TEST_F(Report, NeverReplacesAFileOfTheRun) {
  for (const std::string_view file : {"log.jsonl", "best.net", "champions/000001.net", "../run/checkpoint"}) {
    const std::string before = contents_of(paths.folder / file);
    EXPECT_EQ(in_folder(fmt::format("damier-train report run --out run/{}", file)).status, 2) << file;
    EXPECT_EQ(contents_of(paths.folder / file), before);
  }
}

TEST_F(Report, ALongRunKeepsRoundGenerationsButAllOfItsLogAndAncestors) {
  const Json whole = data(), thinned = data({.standings_rows = 12, .games = 2, .heat_maps = 1});
  EXPECT_THAT(generations_of(whole["tournaments"]), ElementsAre(1, 2, 3, 4, 5, 6, 7));
  EXPECT_THAT(generations_of(thinned["tournaments"]), ElementsAre(1, 2, 4, 6, 7));
  EXPECT_THAT(generations_of(thinned["heatMaps"]), ElementsAre(1, 5, 7));
  for (const int generation : generations_of(thinned["games"])) EXPECT_THAT(generation, ::testing::AnyOf(1, 5, 7));
  EXPECT_THAT(generations_of(thinned["measurements"]), ElementsAre(0, 3, 6));
  EXPECT_EQ(thinned["ancestors"], whole["ancestors"]);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Report, KeepsOnlyTheChampionsAndTheirAncestors) {
  const auto player = [](int id, int parent, int born) {
    return Json{{"id", id},  {"parent", parent}, {"born", born}, {"points", 0},
                {"wins", 0}, {"draws", 0},       {"losses", 0},  {"survives", true}};
  };
  const Json first{{"generation", 1},
                   {"players", {player(1, 0, 0), player(2, 0, 0), player(3, 1, 1), player(4, 2, 1)}}};
  const Json second{{"generation", 2},
                    {"players", {player(6, 4, 2), player(1, 0, 0), player(4, 2, 1), player(5, 1, 2)}}};
  replace_file(paths.standings(), fmt::format("{}\n{}\n", first.dump(), second.dump()));
  EXPECT_EQ(data()["ancestors"], Json::parse("[[6,4,0,2,2,1], [4,2,0,1,2,0], [2,0,0,0,1,0], [1,0,0,0,2,1]]"));
}

TEST_F(Report, ANetworkWithNoWeightsValuesAManAtOneAndAKingAtItsKingValue) {
  save_network(paths.champion(1), {PaperNetwork{.king_value = 1.75F}, {}});
  const Json maps = data()["heatMaps"][0];
  for (int square = 0; square < kSquareCount; ++square) {
    EXPECT_EQ(maps["man"][square], square < 28 ? Json(1.0) : Json());
    EXPECT_EQ(maps["king"][square], 1.75);
  }
  EXPECT_EQ(maps["subBoards"], Json(std::vector(91, 0.0)));
}

TEST_F(Report, ALogCutInMidLineStillReportsAndNothingRunsAheadOfIt) {
  std::filesystem::resize_file(paths.log(), std::filesystem::file_size(paths.log()) - 30);
  const Json run = data();
  EXPECT_EQ(run["figures"]["generation"], Json({1, 2, 3, 4, 5, 6}));
  for (const char* part : {"tournaments", "games", "heatMaps"}) EXPECT_EQ(run[part].back()["generation"], 6) << part;
  EXPECT_THAT(warnings, ::testing::Contains(HasSubstr("log.jsonl: its last line is cut short")));
}

TEST_F(Report, TheGamesAndTheStandingsMayBeCutAnywhere) {
  std::filesystem::remove_all(paths.champion(1).parent_path());
  for (const Path& path : {paths.games(), paths.standings()}) {
    const std::string whole = contents_of(path);
    for (std::size_t cut = 1; cut < 450; cut += 11) {
      std::filesystem::resize_file(path, whole.size() - cut);
      EXPECT_EQ(error_of([&] { data(); }), "no error") << path << cut;
    }
  }
}

TEST_F(Report, ALogSavedByAWindowsEditorReadsTheSame) {
  const Json before = data();
  const std::string log = contents_of(paths.log());
  replace_file(paths.log(), fmt::format("\xEF\xBB\xBF{}", join(split(trim(log), '\n'), "\r\n\r\n")));
  EXPECT_EQ(data(), before);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Report, AnyFurtherNumberInTheLogIsAFigure) {
  replace_file(paths.log(), R"({"generation":1,"games":4,"seconds":1,"remark":"text"}
                               {"generation":3,"games":4,"seconds":2,"loss":0.25})");
  EXPECT_EQ(data()["figures"], Json::parse(R"({"generation":[1,3],"games":[4,4],"seconds":[1,2],"loss":[null,0.25]})"));
}

TEST_F(Report, ARenamedFigureIsOneColumnUnderItsNewName) {
  replace_file(paths.log(), R"({"generation":1,"games":4,"seconds":1,"outlook_weight":0.25}
                               {"generation":2,"games":4,"seconds":1,"outlook_weight":0.5,"td_weight":0.5})");
  const Json figures = data()["figures"];
  EXPECT_EQ(figures["td_weight"], Json({0.25, 0.5}));
  EXPECT_FALSE(figures.contains("outlook_weight"));
}

TEST_F(Report, DeletedChampionsCostOnlyTheirHeatMaps) {
  std::filesystem::remove(paths.champion(5));
  EXPECT_THAT(generations_of(data()["heatMaps"]), ElementsAre(1, 7));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("000005.net is missing")));
}

TEST_F(Report, ADamagedOrForeignFolderIsRefusedByTheFilesName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"rm -r copy", "copy: No such file"},
      {"rm -r copy; touch copy", "copy: not a folder"},
      {"rm -r copy/*", "copy/checkpoint is missing"},
      {"echo model_checkpoint_path >copy/checkpoint", "copy/checkpoint: "},
      {"truncate -s 999 copy/champions/000007.net", "copy/champions/000007.net: "},
      {"rm copy/log.jsonl", "copy/log.jsonl: cannot open"},
      {"cp run/best.net copy/log.jsonl", "copy/log.jsonl: "},
      {"sed -i '3s/,/;/' copy/log.jsonl", "copy/log.jsonl: line 3: not a JSON object"},
      {"sed -i 2p copy/log.jsonl", "copy/log.jsonl: line 3: generation 2 comes after generation 2"},
      {"echo '{\"epoch\":1}' >copy/log.jsonl", "copy/log.jsonl: line 1: 'generation' is missing"},
      {"sed -i '3s/\"low\"/\"lo\"/' copy/log.jsonl", "copy/log.jsonl: line 3: 'low' is missing"},
      {"sed -i '3s/piece counter/Cake/' copy/log.jsonl", "copy/log.jsonl: line 3: 'opponent' is neither"},
      {"head -c 200000 /dev/zero | tr '\\0' '[' >copy/log.jsonl", "copy/log.jsonl: line 1: not a JSON object"},
      {"cp run/log.jsonl copy/standings.jsonl", "copy/standings.jsonl: line 1: it lists no"},
      {"sed -i 's/\"parent\":1,/\"parent\":99,/' copy/standings.jsonl", "cannot be the child of player 99"},
      {"sed -i 's/^1\\. [0-9-]*/1. 1-32/' copy/games.pdn", "copy/games.pdn:"},
      {"sed -i /Round/d copy/games.pdn", "copy/games.pdn: game 1: its Round tag names no generation"},
  };
  for (const auto& [damage, message] : cases) {
    const ShellResult result =
        in_folder(fmt::format("rm -rf copy; cp -r run copy; {}; damier-train report copy --out page.html", damage));
    EXPECT_EQ(result.status, 1) << damage;
    EXPECT_THAT(result.err, HasSubstr(message)) << damage;
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "page.html"));
}

TEST_F(Report, TheInitialMeasurementIsThatOfGenerationZero) {
  replace_file(paths.log(), R"({"generation":1,"games":4,"seconds":1,)"
                            R"("measurement":{"wins":2,"draws":0,"losses":0,"score":1,"low":0.1,"high":1},)"
                            R"("initial_measurement":{"wins":0,"draws":0,"losses":2,"score":0,"low":0,"high":0.9}})");
  const Json measurements = data()["measurements"];
  EXPECT_THAT(generations_of(measurements), ElementsAre(0, 1));
  EXPECT_EQ(measurements[0]["losses"], 2);
  EXPECT_EQ(measurements[0]["opponent"], "piece counter");
}

TEST_F(Report, AGameWithoutATerminationTagEndsAsTheRulesAndThePresetSay) {
  const std::string games = R"([Round "1"] [Result "1-0"] [Termination "a tag"] 1. 11-15 1-0
    [Round "1"] [Result "1-0"] [FEN "B:W18:B14"] 1. 14x23 1-0
    [Round "1"] [Result "1/2-1/2"] [FEN "B:WK32:BK1"] 1. 1-5 32-28 2. 5-1 28-32 3. 1-5 32-28 4. 5-1 28-32 1/2-1/2
    [Round "1"] [Result "1/2-1/2"] 1. 11-15 1/2-1/2
    [Round "1"] 1. 11-15 *
  )";
  const auto terminations = [&](Preset preset) {
    replace_file(paths.games(), games);
    std::vector<std::string> found;
    for (const Json& game : games_part(paths, {1, 1}, Settings::of(preset), warnings))
      found.push_back(game["termination"]);
    return found;
  };
  EXPECT_THAT(terminations(Preset::strong), ElementsAre("a tag", "no move", "repetition", "adjudication", ""));
  EXPECT_THAT(terminations(Preset::paper),
              ElementsAre("a tag", "no move", "stopped by the move limit", "stopped by the move limit", ""));
}

TEST_F(Report, ADrawCountsForWhatTheRunsMaterialWeightMadeOfIt) {
  replace_file(paths.games(), R"([Round "1"] [Result "1/2-1/2"] [FEN "B:W32:B1-7"] 1. 5-9 1/2-1/2
    [Round "1"] [Result "0-1"] [FEN "B:W32:B1-7"] 1. 5-9 0-1
    [Round "1"] 1. 11-15 *
  )");
  const auto games_under = [&](const Facts& facts) { return games_part(paths, {1, 1}, Settings::of(facts), warnings); };
  const Json games = games_under({{"preset", "paper"}, {"material-weight", "0.4"}});
  EXPECT_NEAR(games[0]["value"].get<double>(), 0.98367, 1e-5);  // tanh(0.4 * 6)
  EXPECT_EQ(games[1]["value"], -1);
  EXPECT_EQ(games[2]["value"], nullptr);
  EXPECT_GT(games_under({{"preset", "es"}})[0]["value"], 0.9);
  for (const char* preset : {"paper", "strong"}) EXPECT_EQ(games_under({{"preset", preset}})[0]["value"], 0) << preset;
}

TEST_F(Report, AGameTellsWhatEachMoveChanges) {
  replace_file(paths.games(), R"([Round "1"] [FEN "W:W22,K32:B10,18,25"] 1... 22x15x6 2. 25-30 *
    [Round "1"] [FEN "B:W14,15,22,23,32:BK10"] 1. 10x17x26x19x10 *
  )");
  const Json games = games_part(paths, {1, 1}, Settings::of(Preset::paper), warnings);
  EXPECT_EQ(games[0]["moves"], "22x15x6w18,10 25-30B");
  EXPECT_EQ(games[1]["moves"], "10x17x26x19x10B14,22,23,15");
}

TEST_F(Report, TheBestNetworkIsTheLastChampionThatTheLogDoesNotReject) {
  const auto best_of = [&](std::string_view first, std::string_view second) {
    replace_file(paths.log(), fmt::format(R"({{"generation":1,"games":4,"seconds":1{}}}
                                             {{"generation":2,"games":4,"seconds":1{}}})",
                                          first, second));
    return log_part(paths, warnings)["bestGeneration"].get<int>();
  };
  const std::string_view yes = R"(,"best":true)", no = R"(,"best":false)";
  EXPECT_EQ(best_of("", ""), 2);
  EXPECT_EQ(best_of(no, yes), 2);
  EXPECT_EQ(best_of("", no), 1);
  EXPECT_EQ(best_of(no, no), 0);
}

TEST_F(Report, AFolderOfSeedsGetsOnePageOfThemAll) {
  ASSERT_EQ(in_folder("rm -r run/champions; mkdir all; cp -r run all/seed-10; cp -r run all/seed-2").status, 0);
  EXPECT_EQ(in_folder("damier-train report all").status, 0);
  const std::string page = contents_of(folder / "all/report.html");
  EXPECT_LT(page.find(R"("name":"seed-2")"), page.find(R"("name":"seed-10")"));
  EXPECT_NE(page.find(R"("name":"seed-10")"), std::string::npos);
  EXPECT_EQ(in_folder("damier-train report all --out all/seed-2/log.jsonl").status, 2);
}

// The same run, with the ratings of its champions 1, 4 and 7.
class RatedReport : public Report {
 protected:
  void SetUp() override {
    Report::SetUp();
    ASSERT_EQ(in_folder("damier-train rate run --champions 3 --games 2 --nodes 10").status, 0);
  }
};

TEST_F(RatedReport, HasTheRatingsAndNeverReplacesThem) {
  EXPECT_EQ(in_folder("damier-train report run --out run/ratings.json").status, 2);
  const Json run = data();
  EXPECT_THAT(generations_of(run["ratings"]["champions"]), ElementsAre(1, 4, 7));
  EXPECT_EQ(run["ratings"]["pairings"].size(), 3);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(RatedReport, KeepsTheRatingsOfARunThatHasGoneOnAndSaysSo) {
  ASSERT_EQ(in_folder("damier-train evolve --resume --generations 9 --out run").status, 0);
  EXPECT_THAT(generations_of(data()["ratings"]["champions"]), ElementsAre(1, 4, 7));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("ratings.json is stale: it was made at generation 7 of 9")));
}

TEST_F(RatedReport, LeavesOutTheRatingsOfOtherChampions) {
  save_network(paths.champion(4), {PaperNetwork{}, {}});
  EXPECT_EQ(data()["ratings"], nullptr);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("its champion of generation 4 is not this run's")));
  ASSERT_EQ(in_folder("sed -i 7d run/log.jsonl").status, 0);
  EXPECT_EQ(data()["ratings"], nullptr);
  EXPECT_THAT(warnings.back(), HasSubstr("it is of 7 generations, and the log has 6"));
}

TEST_F(RatedReport, RefusesDamagedRatingsByTheirCause) {
  const Path path = paths.folder / "ratings.json";
  const Json whole = Json::parse(contents_of(path));
  const auto with = [&](const char* place, const Json& value) {
    Json changed = whole;
    changed[Json::json_pointer(place)] = value;
    return changed.dump();
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {whole.dump().substr(0, 99), "not a JSON object"},
      {with("/format", 2), "it has format 2"},
      {with("/champions", 5), "'champions' is missing or is not a list"},
      {with("/champions", Json::array()), "it rates 0 champions"},
      {with("/champions/1", "text"), "'generation' is missing"},
      {with("/champions/1/elo", nullptr), "'elo' is missing"},
      {with("/champions/1/generation", 1), "the champion of generation 1 is out of order"},
      {with("/pairings/0/opponent", 2), "generation 2 plays, but is not rated"},
  };
  for (const auto& [text, cause] : cases) {
    replace_file(path, text);
    EXPECT_THAT(error_of([&] { data(); }),
                ::testing::AllOf(HasSubstr("ratings.json: " + cause), HasSubstr("anew with damier-train rate")));
  }
}

TEST(RunNames, AreAsShortAsTellsTheRunsApart) {
  EXPECT_THAT(run_names({"runs/a", "runs/b/"}), ElementsAre("a", "b"));
  EXPECT_THAT(run_names({"/x/old/run", "/x/new/run/."}), ElementsAre("old/run", "new/run"));
  EXPECT_THAT(run_names({"run", "./run"}), ElementsAre("run", "run"));
}

TEST(Selections, TakeEveryTenthOfThePapersRunForAHundredPlaces) {
  const Selection selection(843, 100);
  for (const int generation : {1, 10, 840, 843}) EXPECT_TRUE(selection.has(generation)) << generation;
  for (const int generation : {2, 5, 842, 850}) EXPECT_FALSE(selection.has(generation)) << generation;
}

TEST(PieceValues, IsTheMeanRiseOverThePositionsWhereTheSquareIsVacant) {
  // A man on 14 is worth three, but five beside an opposing man on 21; a king is worth ten more.
  const auto lead = [](const Position& position) {
    const double bonus = position.own.has(square_numbered(14)) ? (position.other.has(square_numbered(21)) ? 4 : 2) : 0;
    return position.own.count() + 10 * position.kings.count() + bonus;
  };
  const std::array positions{parse_fen("B:W21:B1"), parse_fen("B:W22:B1"), parse_fen("B:W21:B1,14")};
  const SquareValues man = piece_values(Piece::man, positions, lead), king = piece_values(Piece::king, positions, lead);
  EXPECT_EQ(man[13], 4);
  EXPECT_EQ(man[14], 1);
  EXPECT_EQ(man[0], std::nullopt);
  EXPECT_EQ(man[31], std::nullopt);
  EXPECT_EQ(king[31], 11);
}

TEST(SamplePositions, AreQuietAndLeaveEverySquareVacantOften) {
  std::array<int, kSquareCount> vacancies{};
  for (const Position& position : sample_positions()) {
    EXPECT_EQ(position.side, Colour::black);
    EXPECT_LT(position.own.count(), kMaxPiecesASide);
    EXPECT_FALSE(must_capture(position));
    for (const Square square : position.vacant()) ++vacancies[index(square)];
  }
  EXPECT_THAT(vacancies, ::testing::Each(::testing::Ge(20)));
}

}  // namespace
}  // namespace damier::report
