#include "engine/storage/output.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "engine/storage/paths.hpp"
#include "engine/storage/text_file.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

class Outputs : public ::testing::Test {
 protected:
  std::string refusal(const Path& path) {
    return error_of([&] { static_cast<void>(OutputGuard(guard_).replacing("--out", path, ours_)); });
  }
  AppendedOutput appending_to(const std::string& bytes) {
    replace_file(file_, bytes);
    return OutputGuard().appending("--pdn", file_, {"text", [](const Path&) { return true; }});
  }
  std::string after_adding(const std::string& bytes, std::string_view text) {
    AppendedOutput output = appending_to(bytes);
    output.append_bytes(output.encode(text));
    return contents_of(file_);
  }
  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const auto& entry : fs::directory_iterator(folder_.path())) found.push_back(entry.path().filename());
    return found;
  }

  ScratchFolder folder_;
  const Path file_ = folder_ / "file";
  const FileKind ours_ = FileKind::beginning_with("one of ours", "ours");
  OutputGuard guard_;
};

TEST_F(Outputs, AnInputIsKnownUnderEveryName) {
  replace_file(file_, "ours");
  fs::create_symlink("file", folder_ / "link");
  fs::create_hard_link(file_, folder_ / "hard");
  fs::create_directory_symlink(".", folder_ / "here");
  guard_.reads(file_);
  for (const char* name : {"file", "./file", "link", "hard", "here/here/link"})
    EXPECT_THAT(refusal(folder_ / name), HasSubstr("--out would replace the input")) << name;
  guard_.overwrite = true;
  EXPECT_EQ(refusal(file_), "no error");
}

TEST_F(Outputs, OnlyAnEmptyFileOrTheOutputsOwnKindIsReplacedUnasked) {
  for (const char* old : {"", "ours, older"}) {
    replace_file(file_, old);
    OutputGuard().replacing("--out", file_, ours_).replace("ours");
    EXPECT_EQ(contents_of(file_), "ours");
  }
  EXPECT_THAT(error_of([&] { OutputGuard().replacing("--out", file_).commit(); }), HasSubstr("it exists; add --over"));
  replace_file(file_, "notes");
  EXPECT_THAT(refusal(file_), HasSubstr("is not one of ours; add --overwrite"));
  guard_.overwrite = true;
  guard_.replacing("--out", file_).replace("new");
  EXPECT_EQ(contents_of(file_), "new");
}

TEST_F(Outputs, AddingKeepsWhatTheFileHasEvenWithOverwrite) {
  replace_file(file_, "notes\n");
  EXPECT_THAT(error_of([&] { OutputGuard().appending("--log", file_, ours_).append_bytes("ours\n"); }),
              HasSubstr("it is not one of ours"));
  guard_.overwrite = true;
  guard_.appending("--log", file_, ours_).append_bytes("ours\n");
  EXPECT_EQ(contents_of(file_), "notes\nours\n");
}

TEST_F(Outputs, AnEmptyFileOfAFolderThatIsReadIsKept) {
  replace_file(file_, "");
  guard_.reads(folder_.path());
  EXPECT_THAT(refusal(file_), HasSubstr("--overwrite"));
  EXPECT_EQ(refusal(folder_ / "new"), "no error");
}

TEST_F(Outputs, TwoOutputsCannotShareAFileThatIsNotThereYet) {
  fs::create_symlink("file", folder_ / "link");
  guard_.overwrite = true;
  const AppendedOutput first = guard_.appending("--pdn", folder_ / "link", ours_);
  EXPECT_THAT(refusal(file_), HasSubstr("--pdn and --out both name"));
}

TEST_F(Outputs, APathThatCannotBeAFileIsRefusedAtOnce) {
  fs::create_symlink("loop", folder_ / "loop");
  EXPECT_THAT(refusal(folder_ / "loop"), HasSubstr("circle"));
  EXPECT_THAT(refusal(folder_.path()), HasSubstr("is a folder"));
  EXPECT_THAT(refusal(folder_ / "no/file"), HasSubstr("there is no folder"));
  EXPECT_THAT(refusal(folder_ / std::string(300, 'n')), HasSubstr("too long"));
  EXPECT_EQ(refusal(folder_ / std::string(255, 'n')), "no error");
  EXPECT_THAT(names(), ElementsAre("loop"));
}

TEST_F(Outputs, ASecondWriterIsRefusedUntilTheFirstIsDone) {
  {
    ReplacedOutput first = OutputGuard().replacing("--out", file_, ours_);
    EXPECT_THAT(refusal(file_), HasSubstr("another program is writing"));
    first.replace("ours");
    EXPECT_THAT(refusal(file_), HasSubstr("another program is writing"));
  }
  EXPECT_EQ(refusal(file_), "no error");
  EXPECT_THAT(names(), ElementsAre("file"));
}

// Of another machine's locks, NFS shows only those on regular files that are open for writing.
TEST_F(Outputs, AFolderIsLockedByARegularFileInIt) {
  const auto attempt = [&] { return error_of([&] { WriteLock{folder_ / "."}; }); };
  const int other_machine = open((folder_ / ".damier-lock").c_str(), O_RDWR | O_CREAT, 0600);
  ASSERT_EQ(flock(other_machine, LOCK_EX), 0);
  EXPECT_THAT(attempt(), HasSubstr("another program is writing"));
  flock(other_machine, LOCK_UN);
  {
    const WriteLock lock(folder_.path());
    EXPECT_NE(flock(other_machine, LOCK_EX | LOCK_NB), 0);
    EXPECT_THAT(attempt(), HasSubstr("another program is writing"));
  }
  close(other_machine);
  EXPECT_THAT(names(), ElementsAre());
}

TEST_F(Outputs, OnlyOurOwnTemporaryFilesAreClearedAway) {
  for (const Path& path : {folder_ / "file.tmp", folder_ / "file.2.tmp", temporary_for(file_)}) replace_file(path, "x");
  guard_.replacing("--out", file_, ours_).replace("ours");
  EXPECT_THAT(names(), UnorderedElementsAre("file", "file.tmp", "file.2.tmp"));
}

TEST_F(Outputs, ADescriptorIsAStreamThoughItIsRedirectedToAFile) {
  std::FILE* const redirected = std::fopen(file_.c_str(), "w");
  const auto print = [&](const char* text) { std::fputs(text, redirected), std::fflush(redirected); };
  print("before ");
  guard_.replacing("--out", fmt::format("/dev/fd/{}", fileno(redirected)), ours_).replace("ours");
  print(" after");
  std::fclose(redirected);
  EXPECT_EQ(contents_of(file_), "before ours after");
}

TEST_F(Outputs, TextIsAddedInTheFilesOwnEncoding) {
  EXPECT_EQ(after_adding("a", "\n\né\n"), "a\n\né\n");
  EXPECT_EQ(after_adding("é\r\n", "\né\n"), "é\r\n\r\né\r\n");
  EXPECT_EQ(after_adding("\xff\xfe.\0\n\0"s, "\nЖ\n"), "\xff\xfe.\0\n\0\n\0\x16\x04\n\0"s);
  EXPECT_EQ(after_adding("\xfe\xff\0.\0\r\0\n\0\r\0\n"s, "Ж\n"), "\xfe\xff\0.\0\r\0\n\0\r\0\n\x04\x16\0\r\0\n"s);
  const std::string cp1251 = "\xc8\xe2\xe0\xed\n\n";
  EXPECT_EQ(after_adding(cp1251, decode_text(cp1251)), cp1251 + cp1251);
  EXPECT_EQ(after_adding(cp1251, "Ж"), cp1251 + "Ж");
  EXPECT_THAT(error_of([&] { after_adding("\xff\xfe", cp1251); }), HasSubstr("is not UTF-8"));
  EXPECT_EQ(contents_of(file_), "\xff\xfe");
  EXPECT_THAT(error_of([&] { after_adding(".\0\n\0"s, "a"); }), HasSubstr("without its byte-order mark"));
  EXPECT_THAT(error_of([&] { after_adding("\xff\xfe.", "a"); }), HasSubstr("middle of a character"));
}

TEST_F(Outputs, AWriteThatFailsIsTakenBack) {
  AppendedOutput output = appending_to("one\n\ntwo\n\n");
  EXPECT_FALSE(output.replace_end("one\n\n", "x"));
  EXPECT_TRUE(output.replace_end("two\n\n", "2\n\n"));
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{12, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::array errors{error_of([&] { output.append_bytes("a long game"); }),
                          error_of([&] { static_cast<void>(output.replace_end("2\n\n", "a long game")); })};
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(errors, ::testing::Each(HasSubstr("file: cannot write: File too large")));
  EXPECT_EQ(contents_of(file_), "one\n\n2\n\n");
}

}  // namespace
}  // namespace damier
