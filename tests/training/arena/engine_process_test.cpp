#include "training/arena/engines/engine_process.hpp"

#include "tests/support/fixtures.hpp"

namespace damier::arena {
namespace {

constexpr Seconds kPlenty(300);

ProcessConfig script(const std::string& text) { return {"/bin/sh", {"-c", text}}; }

// Asks, and listens until the engine forfeits.
std::string forfeit_of(const std::string& engine, const std::string& question, Milliseconds timeout) try {
  EngineProcess process(script(engine), {});
  process.ask(question, "an answer", timeout);
  for (;;) (void)process.receive();
} catch (const ForfeitError& forfeit) {
  return fmt::format("{}: {}", name_of(forfeit.kind()), forfeit.what());
}

TEST(EngineProcess, JoinsPiecesAndSkipsBlankLines) {
  EngineProcess process(script("read q; printf 'one '; sleep 0.02; printf 'line\\r\\n\\n two \\n'"), {});
  process.ask("go\n", "an answer", kPlenty);
  EXPECT_EQ(process.receive(), "one line");
  EXPECT_EQ(process.receive(), "two");
}

TEST(EngineProcess, AnAnswerGivenTwiceIsNotTakenForTheNextOne) {
  EngineProcess process(script("read q; printf 'first\\nfirst\\n'; read q; echo second"), {});
  for (const char* expected : {"first", "second"}) {
    process.ask("go\n", "an answer", kPlenty);
    EXPECT_EQ(process.receive(), expected);
  }
}

TEST(EngineProcess, AnEngineHangsIfItIsSilentOrChattersOrDoesNotRead) {
  const std::string hang = "hang: did not give an answer within 0.050 s";
  EXPECT_EQ(forfeit_of("sleep 600", "go\n", Milliseconds(50)), hang);
  EXPECT_EQ(forfeit_of("while :; do echo info; done", "go\n", Milliseconds(50)), hang);
  EXPECT_EQ(forfeit_of("sleep 600", std::string(4 << 20, 'x'), Milliseconds(50)), hang);
}

TEST(EngineProcess, StopsWaitingOnceTheMatchIsAborted) {
  int looks = 0;
  EngineProcess process(script("sleep 600"), {.is_aborted = [&looks] { return ++looks > 2; }});
  process.ask("go\n", "an answer", kPlenty);
  EXPECT_THROW((void)process.receive(), Aborted);
}

}  // namespace
}  // namespace damier::arena
