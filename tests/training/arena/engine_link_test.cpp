#include "training/arena/engines/engine_link.hpp"

#include "tests/support/fixtures.hpp"
#include "training/arena/engines/finish.hpp"

namespace damier::arena {
namespace {

constexpr Seconds kPlenty(300);

Launch script(const std::string& text) { return {"/bin/sh", {"-c", text}}; }

// Asks, and listens until the engine fouls.
std::string foul_of(const std::string& engine, const std::string& question, Milliseconds patience) try {
  EngineLink link(script(engine), {});
  link.ask(question, "an answer", patience);
  for (;;) (void)link.receive();
} catch (const ForfeitError& foul) {
  return fmt::format("{}: {}", name_of(foul.kind()), foul.what());
}

TEST(EngineLink, JoinsPiecesAndSkipsBlankLines) {
  EngineLink link(script("read q; printf 'one '; sleep 0.02; printf 'line\\r\\n\\n two \\n'"), {});
  link.ask("go\n", "an answer", kPlenty);
  EXPECT_EQ(link.receive(), "one line");
  EXPECT_EQ(link.receive(), "two");
}

TEST(EngineLink, AnAnswerGivenTwiceIsNotTakenForTheNextOne) {
  EngineLink link(script("read q; printf 'first\\nfirst\\n'; read q; echo second"), {});
  for (const char* expected : {"first", "second"}) {
    link.ask("go\n", "an answer", kPlenty);
    EXPECT_EQ(link.receive(), expected);
  }
}

TEST(EngineLink, AnEngineHangsIfItIsSilentOrChattersOrDoesNotRead) {
  const std::string hang = "hang: did not give an answer within 0.050 s";
  EXPECT_EQ(foul_of("sleep 600", "go\n", Milliseconds(50)), hang);
  EXPECT_EQ(foul_of("while :; do echo info; done", "go\n", Milliseconds(50)), hang);
  EXPECT_EQ(foul_of("sleep 600", std::string(4 << 20, 'x'), Milliseconds(50)), hang);
}

TEST(EngineLink, StopsWaitingOnceTheMatchIsAbandoned) {
  int looks = 0;
  EngineLink link(script("sleep 600"), {.is_abandoned = [&looks] { return ++looks > 2; }});
  link.ask("go\n", "an answer", kPlenty);
  EXPECT_THROW((void)link.receive(), Abandoned);
}

}  // namespace
}  // namespace damier::arena
