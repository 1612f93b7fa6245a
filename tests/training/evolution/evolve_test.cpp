#include <algorithm>

#include "engine/storage/sealed_file.hpp"
#include "tests/training/evolution/trainer.hpp"
#include "training/evolution/checkpoint.hpp"
#include "training/evolution/method/method.hpp"

namespace damier {
namespace {

using testing::ContainsRegex;

class EachPreset : public Trainer, public testing::WithParamInterface<std::string> {
 protected:
  static std::string tiny() {
    if (GetParam() == "tuples") return kTinyTuples;
    return GetParam() == "paper" ? kTinyPaper : GetParam() == "es" ? kTinyEs : kTinyStrong;
  }
};
using EachPresetOnThreads = EachPreset;
using EachReleasedPreset = EachPreset;

TEST_P(EachPresetOnThreads, GivesOneResultForOneSeed) {
  evolve(tiny() + " --generations 3 --threads 1 --out one");
  evolve(tiny() + " --generations 3 --threads 3 --out three");
  evolve(tiny() + " --generations 3 --seed 2 --out other");
  EXPECT_THAT(digest("one"), HasSubstr("champions/000003.net"));
  EXPECT_EQ(digest("three"), digest("one"));
  EXPECT_NE(text("other/games.pdn"), text("one/games.pdn"));
}

TEST_P(EachPreset, EndsAsAnUnbrokenRunHoweverOftenItIsKilled) {
  evolve(tiny() + " --generations 12 --out whole");
  evolve(tiny() + " --generations 1 --out broken");
  for (const char* signal : {"KILL", "INT", "KILL", "TERM"}) {
    run(fmt::format(
        "set -m; lines=$(wc -l <broken/log.jsonl); damier-train evolve --resume --generations 12 --out broken &\nwhile "
        "[[ $(wc -l <broken/log.jsonl) -le $lines ]] && kill -0 $!; do sleep 0.001; done; kill -{} $!; wait",
        signal));
    const auto logged = std::ranges::count(text("broken/log.jsonl"), '\n');
    EXPECT_GE(load_checkpoint(folder / "broken/checkpoint").generation, logged - 1);
  }
  evolve("--resume --out broken");
  EXPECT_EQ(digest("broken"), digest("whole"));
}

TEST_P(EachPreset, DropsWhatWasWrittenAfterTheLastCheckpoint) {
  evolve(tiny() + " --generations 5 --out whole");
  evolve(tiny() + " --generations 3 --out broken");
  run("cp broken/checkpoint kept");
  evolve("--resume --generations 4 --out broken");
  run("cp kept broken/checkpoint; echo -n '{\"generation\":5,' >>broken/log.jsonl");
  evolve("--resume --generations 5 --out broken");
  EXPECT_EQ(digest("broken"), digest("whole"));
}

TEST_P(EachPreset, GivesTheSameResultOnSeveralRanks) {
  if (!std::filesystem::exists(program_path("damier-mpi.so"))) GTEST_SKIP() << "this build has no MPI";
  evolve(tiny() + " --generations 4 --out alone");
  const std::string mpirun = "OMPI_MCA_btl=self,vader mpirun --allow-run-as-root --oversubscribe -n ";
  const ShellResult first = run(fmt::format("{}3 damier-train evolve {} --generations 2 --out ranks", mpirun, tiny()));
  ASSERT_EQ(first.status, 0) << first.err;
  ASSERT_EQ(run(mpirun + "2 damier-train evolve --resume --generations 4 --out ranks").status, 0);
  EXPECT_EQ(digest("ranks"), digest("alone"));
}

TEST_P(EachPreset, StartsFromANetworkOrFromAPopulation) {
  evolve(tiny() + " --generations 2 --seed 2 --out first");
  evolve(tiny() + " --generations 1 --from first --out second");
  evolve(tiny() + " --generations 1 --from first/best.net --out third");
  evolve(tiny() + " --generations 1 --out fresh");
  const auto champion = [&](const Path& run) { return load_network(folder / run / "champions/000001.net").network; };
  EXPECT_TRUE(champion("second") != champion("fresh"));
  EXPECT_TRUE(champion("third") != champion("fresh"));
  EXPECT_THAT(train("inspect third/champions/000001.net").out, HasSubstr("--from best.net"));
  EXPECT_EQ(
      train(fmt::format("evolve --preset {} --from first --out no", GetParam() == "paper" ? "strong" : "paper")).status,
      2);
}

TEST_P(EachPreset, IsMadeAgainByItsSettingsFileAndByTheCommandInItsChampion) {
  const std::string unusual = GetParam() == "es"       ? "--sigma 0.1 --layers last --quiescence off"
                              : GetParam() == "tuples" ? "--sigma 0.1 --depth 2"
                              : GetParam() == "strong" ? "--phases 2 --max-positions 1000"
                                                       : "--selection rank --elite 1 --crossover uniform";
  evolve(fmt::format("{} {} --generations 2 --out first", tiny(), unusual));
  evolve("--config first/settings.cfg --out second");
  ASSERT_EQ(run("$(damier-train inspect first/best.net | sed -n 's/^command: *//p') --out third").status, 0);
  EXPECT_EQ(digest("second"), digest("first"));
  EXPECT_EQ(digest("third"), digest("first"));
}

TEST_P(EachReleasedPreset, OfTheFirstFormatStillGoesOn) {
  std::filesystem::copy(source_path("tests/data/run-v1-" + GetParam()), folder / "old",
                        std::filesystem::copy_options::recursive);
  const std::string log = text("old/log.jsonl");
  EXPECT_THAT(train("inspect old/best.net").out,
              HasSubstr(GetParam() == "strong" ? "architecture: strong" : "architecture: paper"));
  evolve("--resume --generations 3 --out old");
  EXPECT_THAT(text("old/log.jsonl"), StartsWith(log + "{\"generation\":3,"));
}

TEST_P(EachPreset, RunsSeveralSeedsAsItRunsEachAlone) {
  evolve(tiny() + " --generations 3 --seed 3 --out alone");
  evolve(tiny() + " --generations 2 --seeds 2-3 --out many");
  evolve("--resume --generations 3 --out many");
  EXPECT_EQ(digest("many/seed-3"), digest("alone"));
  EXPECT_NE(digest("many/seed-2"), digest("alone"));
}

TEST_P(EachPreset, SaysWhyEachKeptGameEnded) {
  evolve(tiny() + " --generations 2 --out a");
  EXPECT_EQ(run("grep -cE '^.Termination \"(no |rep|move limit|adjudication: )' a/games.pdn").out, "4\n");
  EXPECT_THAT(run("damier pdn a/games.pdn").err, ContainsRegex("4 games, [0-9]+ plies, 0 errors"));
}

INSTANTIATE_TEST_SUITE_P(Evolve, EachPreset, testing::Values("paper", "strong", "es", "tuples"),
                         [](const auto& named) { return named.param; });
INSTANTIATE_TEST_SUITE_P(Evolve, EachReleasedPreset, testing::Values("paper", "strong", "es"),
                         [](const auto& named) { return named.param; });
INSTANTIATE_TEST_SUITE_P(Evolve, EachPresetOnThreads, testing::Values("paper", "strong", "es", "tuples"),
                         [](const auto& named) { return named.param; });

using Evolve = Trainer;

TEST_F(Evolve, KeepsALogStandingsAndLegalGamesAndSaysHowToPlay) {
  const ShellResult result = train("evolve --out a --generations 2 " + kTinyPaper);
  EXPECT_THAT(result.out, HasSubstr("damier play --weights a/best.net"));
  EXPECT_THAT(result.err, HasSubstr("generation 2/2"));
  EXPECT_THAT(text("a/log.jsonl"),
              ContainsRegex("^\\{\"generation\":1,\"games\":12,\"seconds\":[^\n]*\n.*\"measurement\".*\"games\":4,"));
  EXPECT_THAT(text("a/standings.jsonl"), HasSubstr("{\"id\":9,\"born\":2,\"parent\":"));
  EXPECT_THAT(run("damier pdn a/games.pdn").err, ContainsRegex("4 games, [0-9]+ plies, 0 errors"));
  EXPECT_EQ(text("a/best.net"), text("a/champions/000002.net"));
}

TEST_F(Evolve, IsNotSwayedByMeasuringItsChampion) {
  const std::string small = "--preset paper --parents 3 --depth 2 --generations 4";
  evolve(small + " --measure-every 1 --measure-games 2 --out watched");
  evolve(small + " --measure-every 0 --out unwatched");
  EXPECT_EQ(text("watched/standings.jsonl"), text("unwatched/standings.jsonl"));
}

TEST_F(Evolve, MeasuresAFounderAndMayMeasureDifferentlyAfterAResume) {
  evolve(kTinyPaper + " --generations 2 --out a");
  evolve("--resume --generations 3 --measure-every 3 --measure-games 6 --sample-games 0 --out a");
  EXPECT_EQ(run("grep -oE '\"[a-z_]*measurement\":[^0-9]*[0-9]+' a/log.jsonl | tr -dc 'i0-9\\n'").out,
            "iiii4\ni4\ni6\n");
  EXPECT_THAT(text("a/games.pdn"), testing::Not(HasSubstr("Generation 3")));
}

TEST_F(Evolve, StopsAtItsMinutesOrItsTarget) {
  evolve(kTinyPaper + " --minutes 0.0000001 --out timed");
  evolve(kTinyPaper + " --target-fitness -100 --out aimed");
  evolve("--resume --out aimed");
  for (const char* log : {"timed/log.jsonl", "aimed/log.jsonl"}) EXPECT_EQ(std::ranges::count(text(log), '\n'), 1);
}

TEST_F(Evolve, NeverOverwritesARunOrChangesItsSettings) {
  evolve(kTinyPaper + " --generations 2 --out a");
  const std::string before = digest("a");
  EXPECT_THAT(train("evolve --preset paper --out a").err, HasSubstr("--resume"));
  EXPECT_THAT(train("evolve --resume --depth 3 --out a").err, HasSubstr("--depth 2"));
  EXPECT_THAT(run("flock a damier-train evolve --resume --out a").err, HasSubstr("another run"));
  evolve(kTinyPaper + " --resume --generations 2 --out a");
  EXPECT_EQ(digest("a"), before);
}

TEST_F(Evolve, NamesABadFlagOrKeyAndMakesNoFolder) {
  run("printf 'preset = paper\\r\\ndpeth = 4\\r\\n' >typo.cfg");
  for (const auto& [arguments, named] : std::vector<std::pair<std::string, std::string>>{
           {"--config typo.cfg", "typo.cfg:2: unknown key 'dpeth'"},
           {"--preset paper --depth 0", "--depth"},
           {"--preset paper --initial-king 5", "--initial-king"},
           {"--preset paper --learning-rate 0.01", "for the paper preset"},
           {"--preset es --phases 2", "for the es preset"},
           {"--preset es --network strong", "--network"},
           {"--backfitting on", "--backfitting"},
           {"--preset es --parents 3", "for the es preset"},
           {"--preset es --layers last", "with --network n-tuples"},
           {"--preset es --min-depth 4", "--min-depth 4 is more than --depth 3"},
           {"--seeds 5-1", "'5-1'"},
           {"--seeds 1-99999999999", "limit of 1000"},
           {"--seeds 1-2 --seed 3", "not both"},
           {"--sub-boards 3:100", "3:100"},
           {"--generations 0", "no limit"}}) {
    const ShellResult result = train("evolve --out a " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(named));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "a"));
}

TEST_F(Evolve, RefusesAMissingCutOrForeignCheckpointByName) {
  evolve(kTinyPaper + " --generations 1 --out a");
  for (const char* damage : {"truncate -s 1000 a/checkpoint", "cp a/best.net a/checkpoint", "rm a/checkpoint"}) {
    run(damage);
    const ShellResult result = train("evolve --resume --out a");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("a/checkpoint: "));
  }
}

TEST_F(Evolve, KeepsItsCheckpointWhenTheDiskIsFull) {
  evolve(kTinyPaper + " --generations 3 --out whole");
  evolve(kTinyPaper + " --generations 2 --out full");
  const std::string before = text("full/checkpoint");
  const ShellResult result = run("trap '' XFSZ; ulimit -f 50; damier-train evolve --resume --generations 3 --out full");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("full/checkpoint: cannot write"));
  EXPECT_EQ(text("full/checkpoint"), before);
  evolve("--resume --generations 3 --out full");
  EXPECT_EQ(digest("full"), digest("whole"));
}

TEST_F(Evolve, ClearsAwayTheTemporaryFilesOfAKilledRunAndNoOthers) {
  run("mkdir a; touch a/checkpoint.0123456789abcdef.tmp");
  evolve(kTinyStrong + " --generations 1 --out a");
  run("touch a/{best.net,settings.cfg,champions/000002.net,positions/000002.pos}.0123456789abcdef.tmp a/best.net.tmp");
  evolve("--resume --generations 2 --out a");
  EXPECT_EQ(run("find a -name '*.tmp'").out, "a/best.net.tmp\n");
}

TEST_F(Evolve, KeepsWhatOthersHaveDoneToItsGames) {
  for (const std::string change : {"printf '[Event \"Mine\"]\\n1. 9-13 *\\n\\n' >>a/games.pdn",
                                   "sed -i 's/^1\\. /{A note.} &/' a/games.pdn", "sed -i '/^$/d' a/games.pdn"}) {
    run("rm -r a");
    evolve(kTinyPaper + " --generations 2 --out a");
    const std::string written = text("a/games.pdn");
    run(change);
    const std::string changed = text("a/games.pdn");
    ASSERT_NE(changed, written);
    evolve("--resume --generations 3 --out a");
    EXPECT_THAT(text("a/games.pdn"), testing::AllOf(testing::StartsWith(changed), HasSubstr("Generation 3"))) << change;
  }
}

TEST_F(Evolve, LosesOneGenerationAtMostWithARank) {
  if (!std::filesystem::exists(program_path("damier-mpi.so"))) GTEST_SKIP() << "this build has no MPI";
  const ShellResult lost = run(
      "OMPI_MCA_btl=self,vader mpirun --allow-run-as-root --oversubscribe -n 2 bash -c 'echo $$ "
      ">pid$OMPI_COMM_WORLD_RANK; "
      "exec damier-train evolve --generations 100000 --out lost " +
      kTinyPaper +
      "' &\n"
      "until [[ -e lost/champions/000003.net ]] || ! kill -0 $!; do sleep 0.01; done; kill -KILL $(<pid1); wait $!");
  EXPECT_NE(lost.status, 0);
  const auto logged = std::ranges::count(text("lost/log.jsonl"), '\n');
  EXPECT_GE(load_checkpoint(folder / "lost/checkpoint").generation, logged - 1);
  evolve(fmt::format("--resume --out lost --generations {}", logged + 1));
  evolve(fmt::format("{} --out whole --generations {}", kTinyPaper, logged + 1));
  EXPECT_EQ(digest("lost"), digest("whole"));
}

TEST_F(Evolve, ReadsAConfigFromAPipeAndWithQuotes) {
  evolve(kTinyPaper + " --config <(printf 'out = \"a\"\\ngenerations = 1\\nseed = 7\\n')");
  EXPECT_THAT(text("a/settings.cfg"), HasSubstr("seed = 7\n"));
}

TEST_F(Evolve, TakesAWholePopulationAsItIs) {
  evolve(kTinyPaper + " --generations 1 --king-max 6 --initial-king 5 --king-step 0 --out a");
  evolve("--from a --generations 1 --depth 1 --king-step 0 --out b");
  EXPECT_THAT(text("b/log.jsonl"), ContainsRegex("\"games\":12,.*\"king_value\":5.0,"));
  EXPECT_EQ(train("evolve --resume --from b --out a").status, 2);
}

TEST_F(Evolve, GoesOnByTheMethodAndSettingsOfItsSourceAndSaysWhatItChanges) {
  evolve(kTinyEs + " --sigma 0.07 --generations 1 --out a");
  for (const std::string source : {"a", "a/best.net"}) {
    run("rm -rf b");
    const ShellResult result = train("evolve --generations 1 --pairs 2 --measure-every 0 --out b --from " + source);
    EXPECT_THAT(result.err, HasSubstr("by the es preset, with the settings that made it, but --pairs 2."));
    EXPECT_THAT(text("b/settings.cfg"), testing::AllOf(HasSubstr("preset = es\n"), HasSubstr("sigma = 0.07\n")));
  }
}

TEST_F(Evolve, RefusesAMethodThatWouldDestroyItsSource) {
  for (const auto& [network, preset] :
       {std::pair{"strong", "es"}, {"strong", "paper"}, {"es", "paper"}, {"es", "strong"}, {"paper", "strong"}}) {
    const Path source = source_path(fmt::format("weights/{}.net", network));
    const ShellResult result = train(fmt::format("evolve --preset {} --from {} --out no", preset, source.string()));
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("would destroy"));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "no"));
}

TEST_F(Evolve, SaysThatItGoesOnFromASourceOnlyIfItDoes) {
  evolve(kTinyPaper + " --generations 1 --out a");
  for (const std::string& flags : {std::string("--from a/best.net --out a"),
                                   "--phases 1 --out b --from " + source_path("weights/strong.net").string()}) {
    const ShellResult result = train("evolve --generations 1 " + flags);
    EXPECT_NE(result.status, 0) << flags;
    EXPECT_THAT(result.err, Not(HasSubstr("Going on"))) << flags;
  }
}

TEST_F(Evolve, KeepsItsSourceAsTheBestNetworkWhileItsChampionsAreWeaker) {
  evolve(kTinyPaper + " --generations 1 --out a");
  const ShellResult result =
      train("evolve --from a/best.net --initial-step 50 --survival comma --generations 2 --measure-every 0 --out b");
  EXPECT_THAT(result.out, HasSubstr("b/best.net is still that one"));
  EXPECT_EQ(text("b/best.net"), text("a/best.net"));
  EXPECT_NE(text("b/champions/000002.net"), text("a/best.net"));
}

TEST_P(EachPreset, GivesEachChampionAModelOfTheChances) {
  evolve(tiny() + " --generations 2 --out a");
  EXPECT_NE(load_network(folder / "a/best.net").wdl, WdlModel());
}

}  // namespace
}  // namespace damier
