#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/training/evolution/trainer.hpp"

namespace damier {
namespace {

using NetworkCommands = Trainer;

TEST_F(NetworkCommands, ExportAndImportKeepEveryNumber) {
  ASSERT_EQ(run("damier-train new --out a.net --seed 5 && damier-train export a.net >a.txt && tr '\\n' ' ' <a.txt "
                ">flat.txt && "
                "damier-train import flat.txt --out b.net && damier-train export b.net >b.txt")
                .status,
            0);
  EXPECT_EQ(text("b.txt"), text("a.txt"));
  EXPECT_EQ(std::ranges::count(text("a.txt"), '\n'), 5047);
  EXPECT_THAT(text("a.txt"), StartsWith("2\n"));
  EXPECT_THAT(train("inspect a.net").out, testing::ContainsRegex("91-40-10-1\nweights: +5046\n.*--seed 5"));
}

TEST_F(NetworkCommands, ImportGivesTheExportedFileAgainForEveryKind) {
  ASSERT_EQ(train("new --preset strong --out layers.net").status, 0);
  for (const Path& network : {source_path("weights/paper.net"), source_path("weights/es.net"),
                              source_path("tests/data/n-tuples-v1.net"), folder / "layers.net"}) {
    const ShellResult result = train(fmt::format(
        "export {} --npy a.npy --overwrite && damier-train import a.npy --out b.net --overwrite", network.string()));
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(text("b.net") == contents_of(network)) << network;
  }
  EXPECT_EQ(run("cat a.npy | damier-train import /dev/stdin --out c.net && cmp b.net c.net").status, 0);
}

TEST_F(NetworkCommands, ImportTakesOneParentOfAPopulation) {
  evolve(kTinyPaper + " --generations 1 --out run");
  ASSERT_EQ(train("export run --npy all.npy").status, 0);
  EXPECT_THAT(train("import all.npy --out a.net").err, HasSubstr("it has 3 networks; choose one with --record"));
  EXPECT_THAT(train("import all.npy --record 3 --out a.net").err, HasSubstr("from 0 to 2"));
  ASSERT_EQ(train("import all.npy --record 0 --out a.net && damier-train import all.npy --record 2 --out c.net").status,
            0);
  EXPECT_TRUE(load_network(folder / "a.net").network == load_network(folder / "run/best.net").network);
  EXPECT_FALSE(load_network(folder / "c.net").network == load_network(folder / "a.net").network);
  EXPECT_THAT(train("inspect c.net").out, HasSubstr("damier-train import all.npy --record 2"));
}

TEST_F(NetworkCommands, ImportReadsWhatNumPySavesAndNamesItsFaults) {
  if (run("/usr/bin/python3 -c 'import numpy'").status != 0) GTEST_SKIP() << "python3-numpy is not installed";
  run("damier-train new --out a.net --seed 5 && damier-train export a.net --npy a.npy && head -c 9000 a.npy >cut.npy");
  ASSERT_EQ(run("/usr/bin/python3 -c \"from numpy import *; a = load('a.npy'); save('same', a); "
                "save('plain', a['first_weights']); save('fewer', a[['king_value', 'first_biases', 'third_biases']]); "
                "a['king_value'] = 1.25; save('changed', a); a['first_weights'][0, 31] = 1; save('unseen', a)\"")
                .status,
            0);
  EXPECT_EQ(train("import same.npy --out same.net && cmp a.net same.net").status, 0);
  EXPECT_THAT(train("import changed.npy --out changed.net && damier-train inspect changed.net").out,
              testing::ContainsRegex("king value: +1.25\ncommand: +damier-train import changed.npy\n"));
  for (const auto& [name, cause] : {std::pair{"cut", "cut.npy: damaged: its header promises"},
                                    {"plain", "it is a plain array"},
                                    {"fewer", "the array 'first_weights' is missing"},
                                    {"unseen", "first_weights[0, 31] is 1, and must be 0"}})
    EXPECT_THAT(train(fmt::format("import {}.npy --out b.net", name)).err, HasSubstr(cause));
  EXPECT_FALSE(std::filesystem::exists(folder / "b.net"));
}

TEST_F(NetworkCommands, SayWhatIsWrongWithAText) {
  run("seq 5046 >short.txt; seq 5047 | sed 7s/.*/nan/ >nan.txt; damier-train new --preset strong --out strong.net");
  EXPECT_THAT(train("import short.txt --out a.net").err, HasSubstr("short.txt: it has 5046 numbers"));
  EXPECT_THAT(train("import nan.txt --out a.net").err, HasSubstr("nan.txt: line 7: 'nan'"));
  EXPECT_THAT(train("export strong.net").err, HasSubstr("only a paper network"));
  EXPECT_FALSE(std::filesystem::exists(folder / "a.net"));
}

TEST_F(NetworkCommands, DoNotReplaceAnEvolvedNetworkUnasked) {
  evolve(kTinyPaper + " --generations 1 --out a");
  EXPECT_THAT(train("new --out a/best.net").err, HasSubstr("--overwrite"));
  EXPECT_THAT(train("new --out a/checkpoint").err, HasSubstr("--overwrite"));
  EXPECT_EQ(text("a/best.net"), text("a/champions/000001.net"));
  EXPECT_EQ(train("new --out a/best.net --overwrite").status, 0);
}

TEST_F(NetworkCommands, CountTheWeightsThatASmallerNetworkHas) {
  evolve(kTinyPaper + " --generations 1 --smallest-sub-board 8 --second-nodes 2 --third-nodes 1 --out a");
  EXPECT_THAT(train("inspect a/best.net").out, testing::ContainsRegex("weights: +42\nlive nodes: +1-2-1-1\n"));
}

TEST_F(NetworkCommands, ExportArraysFromWhichNumPyGetsTheEnginesOutput) {
  const std::string python =
      fmt::format("/usr/bin/python3 {}", source_path("tests/training/evolution/forward_pass.py").string());
  if (run("/usr/bin/python3 -c 'import numpy'").status != 0) GTEST_SKIP() << "python3-numpy is not installed";
  const std::string fen = "B:WK3,18,21,25,26,30,31:B1,2,7,9,12,K20";
  for (const auto& [name, tolerance] : {std::pair{"paper", 0.001}, {"strong", 0.03}}) {
    const std::string network = source_path(fmt::format("weights/{}.net", name)).string();
    ASSERT_EQ(train(fmt::format("export {} --npy a.npy --overwrite", network)).status, 0);
    const std::string engine =
        run(fmt::format("printf 'position fen {}\\neval\\n' | damier --weights {} | sed -n 's/^eval //p'", fen,
                        network))
            .out;
    const ShellResult numpy = run(fmt::format("{} a.npy {}", python, fen));
    ASSERT_EQ(numpy.status, 0) << numpy.err;
    EXPECT_NEAR(std::stod(numpy.out), std::stod(engine), tolerance) << name;
  }
  evolve(kTinyPaper + " --generations 1 --out run");
  ASSERT_EQ(train("export run --npy all.npy && damier-train export run/best.net --npy a.npy --overwrite").status, 0);
  EXPECT_EQ(run("/usr/bin/python3 -c \"from numpy import load; w = 'second_weights'; all = load('all.npy'); "
                "print(all[w].shape, len(set(all['id'])), (all[w][0] == load('a.npy')[w]).all())\"")
                .out,
            "(3, 40, 91) 3 True\n");
}

TEST_F(NetworkCommands, MeasureToJsonAndPdnThatAgree) {
  const std::string measure = "measure a.net --games 20 --depth 2 --max-moves 30 --json a.json --pdn a.pdn --overwrite";
  run("damier-train new --out a.net");
  const auto draws_after = [&](const std::string& flags) {
    const ShellResult result = train(measure + flags);
    const auto json = nlohmann::json::parse(text("a.json"));
    const int wins = json["wins"], draws = json["draws"], losses = json["losses"];
    EXPECT_THAT(result.out, HasSubstr(fmt::format("+{} ={} -{}", wins, draws, losses)));
    EXPECT_DOUBLE_EQ(json["score"].get<double>(), (wins + draws / 2.0) / 20);
    EXPECT_EQ(run("grep -c 'Result \"1/2' a.pdn").out, fmt::format("{}\n", draws));
    EXPECT_THAT(run("damier pdn a.pdn").err, testing::ContainsRegex("20 games, [0-9]+ plies, 0 errors"));
    return draws;
  };
  const int draws = draws_after("");
  EXPECT_THAT(text("a.pdn"), testing::Not(HasSubstr("adjudication")));
  EXPECT_LT(draws_after(" --adjudicate-lead 1"), draws);
  EXPECT_THAT(text("a.pdn"), HasSubstr("adjudication: a lead in material"));
  train("measure a.net --games 40 --depth 1 --adjudicate-endgames --pdn a.pdn --overwrite");
  EXPECT_THAT(text("a.pdn"), HasSubstr("the endgame tables know"));
}

TEST_F(NetworkCommands, DoNotWriteOverAFileOfAnotherKind) {
  run("damier-train new --out a.net; cp a.net kept");
  for (const char* command : {"measure a.net --json a.net", "measure a.net --pdn a.net", "export a.net --npy a.net"})
    EXPECT_THAT(train(command).err, HasSubstr("--overwrite")) << command;
  EXPECT_THAT(train("measure a.net --json b --pdn ./b").err, HasSubstr("both name"));
  EXPECT_THAT(train("measure a.net --json no/b --overwrite").err, HasSubstr("no folder"));
  EXPECT_THAT(train("measure a.net --json --pdn").err, HasSubstr("--json needs a path"));
  EXPECT_EQ(text("a.net"), text("kept"));
  EXPECT_EQ(train("export a.net --npy kept --overwrite").status, 0);
}

TEST_F(NetworkCommands, MeasureCountsNoPairOfGamesTwice) {
  // Games that end with their ballot can be played in only 156 ways.
  EXPECT_THAT(run("damier-train new --out a.net && damier-train measure a.net --max-moves 1 --games 1000").out,
              StartsWith("312 games against"));
}

TEST_F(NetworkCommands, TheEngineAndTheAnalysisGiveTheChancesOfTheNetworkInUse) {
  NetworkFile drawish = default_network();
  drawish.wdl.midpoint = {5, 0, 0};
  save_network(folder / "drawish.net", drawish);
  const std::string ask =
      "printf 'setoption name UCI_ShowWDL value true\\nposition startpos moves 10-15 21-17 15-19\\ngo depth 4\\n' | "
      "damier";
  EXPECT_THAT(run(ask).out, testing::Not(HasSubstr("wdl 0 1000 0")));
  EXPECT_THAT(run(ask + " --weights drawish.net").out, HasSubstr("wdl 0 1000 0"));
  run("echo '1. 10-15 21-17 2. 15-19 *' >a.pdn");
  EXPECT_THAT(run("damier analyze a.pdn --depth 4").out, HasSubstr("15-19?"));
  EXPECT_THAT(run("damier analyze a.pdn --depth 4 --weights drawish.net").out, testing::Not(HasSubstr("15-19?")));
}

}  // namespace
}  // namespace damier
