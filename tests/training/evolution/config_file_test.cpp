#include "engine/storage/settings_file.hpp"

#include "protocol/cli/command_line.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

// What a config file sets, as "out|seed|learning rate", or the message that refuses it.
std::string read_as(const std::string& text) try {
  Path out = "none";
  int seed = 1;
  double rate = 1;
  CommandLine line("test", "", {});
  line.path("out", out, "DIR", "");
  line.integer("seed", seed, 0, 9999, "");
  line.real("learning-rate", rate, 0, 9999, "");
  line.parse_config("a.cfg", text);
  return fmt::format("{}|{}|{}", out.string(), seed, rate);
} catch (const UsageError& error) {
  return error.what();
}

using Cases = std::vector<std::pair<std::string, std::string>>;

TEST(ConfigFile, IsReadAsPeopleTypeIt) {
  for (const auto& [text, values] : Cases{{"out = \"run#2\"", "run#2|1|1"},
                                          {"out = run#2", "run#2|1|1"},
                                          {"out='run #2' # it's the second", "run #2|1|1"},
                                          {"out = “my run”;note", "my run|1|1"},
                                          {"out = Ann's run;2 # a note", "Ann's run;2|1|1"},
                                          {"out = C:\\runs\\new #note", "C:\\runs\\new|1|1"},
                                          {"Seed = 3\n; a note\n  # seed = 4\n[run] ; all", "none|3|1"},
                                          {"--seed=3#note\nLEARNING_RATE\t=\t0,5 ; half", "none|3|0.5"},
                                          {"seed\u00a0=\u00a03\u00a0", "none|3|1"},
                                          {"learning rate = \"0,125\"", "none|1|0.125"}})
    EXPECT_EQ(read_as(text), values) << text;
}

TEST(ConfigFile, ReadsAValueByItsTypeAndNotByItsPlaceholder) {
  Path path;
  std::string text;
  std::optional<double> number;
  CommandLine line("test", "", {});
  line.path("path", path, "PLACE", "");
  line.text("text", text, "FILE", "");
  line.real("number", number, 0, 1, "");
  line.parse_config("a.cfg", "path = run#2\ntext = run#2\nnumber = 0,5");
  EXPECT_EQ(path, "run#2");
  EXPECT_EQ(text, "run");
  EXPECT_EQ(number, 0.5);
}

TEST(ConfigFile, APathMayBeginAtTheHomeFolder) {
  const char* const home = std::getenv("HOME");
  if (home == nullptr) GTEST_SKIP() << "HOME is not set";
  EXPECT_EQ(read_as("out = ~/run"), fmt::format("{}/run|1|1", home));
}

TEST(ConfigFile, WhatCanBeReadInTwoWaysIsRefusedWithItsLine) {
  for (const auto& [text, cause] : Cases{{"\nout = run #2", "a.cfg:2: the # in 'run #2' may be part of the path"},
                                         {"out = C# runs", "put the path in quotes"},
                                         {"out = run // a note", "begins no comment"},
                                         {"out = \"run", "does not end with one"},
                                         {"out = \"a\" b", "does not end with one"},
                                         {"learning-rate = 1,000", "without the comma"},
                                         {"seed = 1,000", "without the comma"},
                                         {"seed = 1; out = a", "not '1; out = a'"},
                                         {"seed = 1\nSEED = 2", "a.cfg:2: --seed is given twice"},
                                         {"# Caf\xe9\nout = caf\xe9", "a.cfg:2: 'caf\\xe9' is not UTF-8"},
                                         {"seed: 1", "expected 'key = value'"}})
    EXPECT_THAT(read_as(text), HasSubstr(cause)) << text;
}

TEST(ConfigFile, AValueThatWeWriteIsReadBack) {
  for (const std::string path : {"plain", "run #2", "a ;b", "\"a\" #b", "'a", " a "})
    EXPECT_EQ(read_as("out = " + to_setting_value(path)), path + "|1|1");
}

}  // namespace
}  // namespace damier
