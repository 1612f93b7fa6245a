#include "engine/storage/write_lock.hpp"
#include "tests/training/evolution/trainer.hpp"

// Every flag of the three programs that names a file to write, against every way of losing data by it.
namespace damier {
namespace {

// What a second run does to the file of the first.
enum class Again { is_refused, adds, replaces };

struct OutputFlag {
  std::string name;
  std::string command;  // It ends with the flag.
  std::vector<std::string> inputs;
  std::string mark;  // Some bytes of what it writes, if it writes any.
  Again again = Again::is_refused;
  bool can_stream = true;
};

void PrintTo(const OutputFlag& flag, std::ostream* out) { *out << flag.name; }

std::vector<OutputFlag> output_flags() {
  const std::string measure = "damier-train measure a.net --games 2 --depth 1 --max-moves 5 ";
  std::vector<OutputFlag> flags{
      {"Pdn", "damier pdn a.pdn --out", {"a.pdn"}, "[GameType"},
      {"Analyze", "damier analyze a.pdn --weights a.net --depth 1 --hash 1 --out", {"a.pdn", "a.net"}, "[GameType"},
      {"AnalyzeJson",
       "damier analyze a.pdn --weights a.net --depth 1 --hash 1 --json",
       {"a.pdn", "a.net"},
       "\"grade\""},
      {"SolveJson", "damier solve a.fen --weights a.net --nodes 1 --json", {"a.fen", "a.net"}, "\"result\""},
      {"SolvePdn", "damier solve a.fen --weights a.net --nodes 1 --out", {"a.fen", "a.net"}, "[GameType"},
      {"Play", "damier play --weights a.net --depth 1 --hash 1 <<<11-15 --pdn", {"a.net"}, "[Event", Again::adds},
      {"New", "damier-train new --out", {}, "DAMIERNN"},
      {"Import", "damier-train import a.txt --out", {"a.txt"}, "DAMIERNN"},
      {"Export", "damier-train export a.net --npy", {"a.net"}, "NUMPY"},
      {"ExportRun", "damier-train export run --npy", {"run/checkpoint", "run/empty"}, "NUMPY"},
      {"MeasureJson", measure + "--json", {"a.net"}, "\"pentanomial\"", Again::replaces},
      {"MeasurePdn", measure + "--pdn", {"a.net"}, "[Event"},
      {"Report",
       "damier-train report run --out",
       {"run/positions/000002.pos", "run/empty"},
       "<title>",
       Again::replaces},
      {"Label", "damier-train label --positions a.fen --out", {"a.fen"}, "\tdraw\t"},
      {"Openings",
       "damier-train openings --weights strong.net --count 1 --nodes 1 --out",
       {"strong.net"},
       "# Unbalanced"},
      {"Book", "damier-train book --weights a.net --rounds 1 --nodes 1 --hash 1 --out", {"a.net"}, "DAMIERBK"}};
  const std::string games = " --openings a.pdn --games 2 --depth 1 --max-plies 4 ";
  for (const auto& [name, command] : std::vector<std::pair<std::string, std::string>>{
           {"Match", "damier-train match a.net built-in --hash 1" + games},
           {"Arena",
            "damier-arena --engine name=a option.WeightsFile=a.net --engine name=b --each cmd=damier option.Hash=1" +
                games}}) {
    const std::vector<std::string> inputs{"a.net", "a.pdn"};
    flags.push_back({name + "Pdn", command + "--pdn", inputs, "[Round \"2\"]", Again::adds});
    flags.push_back({name + "Json", command + "--json", inputs, "\"pairings\"", Again::replaces});
    flags.push_back({name + "State", command + "--state", inputs, "DAMIERMS", Again::replaces, false});
    // The sides of damier-train match are no programs, so it has nothing to log.
    flags.push_back({name + "Log", command + "--log", inputs, name == "Arena" ? "bestmove" : "", Again::adds});
  }
  return flags;
}

class Outputs : public Trainer {
 protected:
  void SetUp() override {
    std::filesystem::copy(source_path("tests/data/run-v1-strong"), folder / "run",
                          std::filesystem::copy_options::recursive);
    std::filesystem::copy(folder / "run/best.net", folder / "a.net");
    std::filesystem::copy(source_path("weights/strong.net"), folder / "strong.net");
    ASSERT_EQ(run("echo '1. 11-15 23-19 *' >a.pdn; echo B:WK32:BK4 >a.fen; yes 1 | head -5047 >a.txt; touch run/empty\n"
                  "echo 'Ring Ann about 11-15.' | tee notes.txt >out.tmp")
                  .status,
              0);
  }

  void expect_refusal(const std::string& command, const std::string& cause) const {
    const std::string checksums = "find . -type f | sort | xargs cksum", before = run(checksums).out;
    const ShellResult result = run(command);
    EXPECT_THAT(result.status, testing::AnyOf(1, 2)) << command;
    EXPECT_THAT(result.out + result.err, HasSubstr(cause)) << command;
    EXPECT_EQ(run(checksums).out, before) << command;
  }

  void expect_success(const std::string& command) const {
    const ShellResult result = run(command);
    EXPECT_EQ(result.status, 0) << command << '\n' << result.err;
  }
};

class EachOutputFlag : public Outputs, public testing::WithParamInterface<OutputFlag> {
 protected:
  static std::string into(const std::string& words) { return GetParam().command + ' ' + words; }
};

TEST_P(EachOutputFlag, SparesItsInputsAForeignFileAndAnotherWriter) {
  for (const std::string& input : GetParam().inputs) expect_refusal(into("./" + input), "--overwrite");
  expect_refusal(into("notes.txt"), "--overwrite");
  const WriteLock other_writer(folder / "out");
  expect_refusal(into("out --overwrite"), "another program is writing");
}

TEST_P(EachOutputFlag, KeepsItsEarlierOutputUnlessThatIsAReportOrStandings) {
  expect_success(into("out"));
  if (GetParam().mark.empty()) return;
  const std::string first = text("out");
  if (GetParam().again == Again::is_refused) return expect_refusal(into("out"), "--overwrite");
  expect_success(into("out"));
  if (GetParam().again == Again::replaces) return;
  EXPECT_THAT(text("out"), testing::AllOf(StartsWith(first), testing::Ne(first)));
}

TEST_P(EachOutputFlag, WritesWhereItIsAskedToAndToStreams) {
  const OutputFlag& flag = GetParam();
  run("cp notes.txt out");
  expect_success(into("out --overwrite"));
  EXPECT_THAT(text("out"), HasSubstr(flag.mark));
  EXPECT_EQ(text("out").starts_with(text("notes.txt")), flag.again == Again::adds);
  EXPECT_EQ(text("out.tmp"), text("notes.txt"));
  EXPECT_EQ(run("ls -A | grep -E 'lock$|tmp$'").out, "out.tmp\n");
  if (!flag.can_stream) return;

  // The shell holds the pipe open too, so that its reader ends even if the command never opens it.
  expect_success(fmt::format("mkfifo pipe; cat pipe >piped & exec 3>pipe; {}; status=$?; exec 3>&-; wait; exit $status",
                             into("pipe")));
  EXPECT_THAT(text("piped"), HasSubstr(flag.mark));
  expect_success(fmt::format("{{ echo before; {} && echo after; }} >redirected", into("/dev/stdout")));
  EXPECT_THAT(text("redirected"),
              testing::AllOf(StartsWith("before\n"), HasSubstr(flag.mark), testing::EndsWith("after\n")));
  if (!flag.mark.empty()) expect_refusal(into("/dev/full"), "No space left");
}

INSTANTIATE_TEST_SUITE_P(, EachOutputFlag, testing::ValuesIn(output_flags()), testing::PrintToStringParamName());

TEST_F(Outputs, AFolderTakesOneWriterAndIsNeverMadeOfAFile) {
  for (const auto& [command, cause] : {std::pair("damier-train evolve --resume --generations 3 --out ", "another run"),
                                       std::pair("damier-train endgames --pieces 2 --out ", "another program")}) {
    expect_refusal(command + std::string("notes.txt"), "notes.txt");
    const WriteLock other_writer(folder / "run");
    expect_refusal(command + std::string("run"), cause);
  }
}

TEST_F(Outputs, TwoMatchesOnOneFileLoseNoGame) {
  const ShellResult result =
      run("match() { damier-train match a.net a.net --hash 1 --depth 1 --games 10 --pdn g.pdn >&2 && echo; }\n"
          "match & match; wait");
  ASSERT_THAT(result.out.size(), testing::AnyOf(1, 2)) << result.err;
  EXPECT_EQ(read_games(folder / "g.pdn").size(), 10 * result.out.size());
}

TEST_F(Outputs, GamesAreAddedInTheEncodingThatTheFileHas) {
  for (const std::string command :
       {"damier play --depth 1 --hash 1 <<<11-15", "damier-train match a.net a.net --hash 1 --depth 1 --games 1"})
    for (const std::string encoding : {"UTF-16", "CP1251"}) {
      expect_success(fmt::format(
          "rm -f g.pdn*; printf '[Black \"Иван\"]\\r\\n1. 9-13 *' | iconv -f UTF-8 -t {0} >g.pdn; cp g.pdn old\n"
          "{1} --pdn g.pdn && iconv -f {0} -t UTF-8 g.pdn | grep Иван",
          encoding, command));
      EXPECT_THAT(text("g.pdn"), StartsWith(text("old"))) << command << encoding;
      EXPECT_EQ(read_games(folder / "g.pdn").size(), 2) << command << encoding;
    }
}

TEST_F(Outputs, PlayedGamesAreNotReplacedByOthers) {
  expect_success("damier play --depth 1 --hash 1 --pdn g.pdn <<<11-15");
  for (const std::string command : {"damier pdn a.pdn --out", "damier analyze a.pdn --depth 1 --out",
                                    "damier-train measure a.net --games 2 --depth 1 --pdn"})
    expect_refusal(command + " g.pdn", "g.pdn: it exists; add --overwrite");
}

TEST_F(Outputs, GamesAreAddedOnlyToGamesOfCheckers) {
  for (const char* other : {"[Event \"Chess\"]\n\n1. e4 e5 *", "[section]\nkey = 1", "1. eggs\n2. milk"}) {
    replace_file(folder / "other", other);
    expect_refusal("damier play --pdn other", "is not a PDN file");
  }
}

TEST_F(Outputs, AFailedCommandLeavesItsEarlierOutput) {
  expect_success("damier pdn a.pdn --out ours.pdn");
  expect_refusal("damier pdn notes.txt --out ours.pdn --overwrite", "not PDN");
  expect_refusal("damier analyze notes.txt --out ours.pdn --overwrite", "not PDN");
  expect_refusal("ln -s loop loop; damier pdn a.pdn --out loop", "circle");
}

}  // namespace
}  // namespace damier
