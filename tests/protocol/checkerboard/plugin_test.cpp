// These call the built plug-in through its exports, as a host does.

#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/checkerboard/conversions.hpp"
#include "tests/support/fixtures.hpp"

namespace damier::checkerboard {
namespace {

using ::testing::MatchesRegex;

constexpr int kDrawClaim = 0, kWinClaim = 1, kLossClaim = 2, kNoClaim = 3;
constexpr double kInfiniteLevel = 8'600'000;
constexpr int kLightCell = 16;  // As cliche has it.

Board board_of(const Position& position) {
  Board board;
  for (auto& column : board) column.fill(kLightCell);
  write_board(board, position);
  return board;
}

// Loads a copy of the plug-in, so that no state is left from another test. It keeps its settings in the same folder.
class Host {
 public:
  struct Turn {
    int claim;
    Board board;
    MoveRecord record;
    std::string status;
  };

  explicit Host(const ScratchFolder& folder, const std::string& name = "damier.so") {
    setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1);
    std::filesystem::copy(program_path("damier.so"), folder / name, std::filesystem::copy_options::skip_existing);
    library_.reset(dlopen((folder / name).c_str(), RTLD_NOW));
    if (!library_) throw Error(dlerror());
  }

  // The return value and the reply: "1 Damier". The buffer is on the heap, where a sanitizer sees an overrun.
  [[nodiscard]] std::string command(const std::string& text) const {
    std::vector<char> reply(256, '#');
    const int handled = exported<EngineCommand>("enginecommand")(text.c_str(), reply.data());
    return fmt::format("{} {}", handled, reply.data());
  }

  [[nodiscard]] Turn get_move(const Board& board, int colour, double seconds = 0, int info = 0, int more_info = 0) {
    Turn turn{.board = board};
    std::vector<char> status(1024, '#');
    turn.claim = exported<GetMove>("getmove")(&turn.board, colour, seconds, status.data(), &play_now_, info, more_info,
                                              &turn.record);
    turn.status = status.data();
    return turn;
  }
  [[nodiscard]] Turn get_move(const Position& position, double seconds = 0, int info = 0) {
    return get_move(board_of(position), colour_code(position.side), seconds, info);
  }

  [[nodiscard]] bool is_legal(Board& board, int from, int to, MoveRecord& record) const {
    return exported<IsLegal>("islegal")(&board, kBlack, from, to, &record) == 1;
  }

  void play_now() { std::atomic_ref(play_now_).store(1); }

 private:
  template <typename Function>
  [[nodiscard]] Function* exported(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library_.get(), name));
  }

  std::unique_ptr<void, int (*)(void*)> library_{nullptr, dlclose};
  int play_now_ = 0;
};

// How a host without rules of its own learns the move.
Board with_record_applied(Board board, const MoveRecord& record) {
  board[record.from.x][record.from.y] = 0;
  for (const Cell cell : std::span(record.captured).first(record.jumps)) board[cell.x][cell.y] = 0;
  board[record.to.x][record.to.y] = record.new_piece;
  return board;
}

class PluginTest : public ::testing::Test {
 protected:
  ScratchFolder folder;
  Host host{folder};
};
using PluginThreads = PluginTest;

TEST_F(PluginTest, IntroducesItself) {
  EXPECT_THAT(host.command("name"), MatchesRegex("1 Damier [0-9.]+"));
  EXPECT_THAT(host.command("about\n"), MatchesRegex("1 Damier .*English checkers.*\\."));
  EXPECT_EQ(host.command("help"), "1 damier.html");
  EXPECT_EQ(host.command("get gametype"), "1 21");
  EXPECT_EQ(host.command("get protocolversion"), "1 2");
  EXPECT_EQ(host.command("set gametype 21"), "1 ");
  EXPECT_THAT(host.command("set gametype 20"), StartsWith("0 error: the only game type is 21"));
  EXPECT_THAT(host.command("staticevaluation W:W21-32:B1"), MatchesRegex("1 .*White.*: -?[01]\\.[0-9]{3}"));
}

TEST_F(PluginTest, AnswersWhatItDoesNotKnowWithAQuestionMark) {
  for (const char* const text : {"get movelist B:W1:B", "get solve", "set mtcpath x", "dance", "get", ""})
    EXPECT_EQ(host.command(text), "0 ?") << text;
}

TEST_F(PluginTest, CutsAReplyToTheSmallestBufferOfAnyHost) {
  const std::string reply = host.command("set WeightsFile " + std::string(2000, 'x'));
  EXPECT_THAT(reply, StartsWith("0 error: "));
  EXPECT_EQ(reply.size(), 2 + 255);
}

TEST_F(PluginTest, PlaysAWholeGameWithABoardAndARecordThatAgree) {
  Game game;
  int claim = kNoClaim;
  while (!game.ending()) {
    const Host::Turn turn = host.get_move(game.position());
    ASSERT_EQ(turn.board, with_record_applied(board_of(game.position()), turn.record));
    game.play(move_leading_to(game.position(), turn.board).value());
    claim = turn.claim;
    ASSERT_TRUE(game.ending() || claim == kNoClaim || claim == kWinClaim || game.position().occupied().count() <= 5);
  }
  EXPECT_EQ(claim, game.ending()->result == Result::draw ? kDrawClaim : kWinClaim);
}

TEST_F(PluginTest, MovesAtOnceWhenAskedToOnAnyLevel) {
  host.play_now();
  const Board start = board_of(Position::start());
  constexpr int kTenthsOfSeconds = 12, kMaxClock = -1;
  EXPECT_TRUE(move_leading_to(Position::start(), host.get_move(start, kBlack, kInfiniteLevel).board));
  EXPECT_TRUE(move_leading_to(Position::start(), host.get_move(start, kBlack, 1, kTenthsOfSeconds, kMaxClock).board));
}

TEST_F(PluginTest, ClaimsAWinThatItHasProved) {
  const Host::Turn turn = host.get_move(parse_fen("B:W14:B9"), 600);
  EXPECT_EQ(turn.claim, kWinClaim);
  EXPECT_THAT(turn.status, StartsWith("9x18  value win in 1  depth "));
}

TEST_F(PluginTest, ClaimsADistantWinOnlyAtFullStrength) {
  const Position cornered = parse_fen("B:WK29:BK18");
  EXPECT_EQ(host.get_move(cornered, 600).claim, kWinClaim);
  EXPECT_EQ(host.command("set Level 2"), "1 ");
  EXPECT_EQ(host.get_move(cornered, 600).claim, kNoClaim);
}

TEST_F(PluginTest, ClaimsWhatTheTablesKnowUnlessTheyAreOff) {
  const auto claims = [&] {
    std::vector<int> all;
    for (const char* const fen : {"W:WK15,20:B12,K28", "W:WK1:BK18,K23", "B:WK1:BK32"})
      all.push_back(host.get_move(parse_fen(fen)).claim);
    return all;
  };
  EXPECT_THAT(claims(), ElementsAre(kWinClaim, kLossClaim, kDrawClaim));
  EXPECT_EQ(host.command("set enable_wld 0"), "1 ");
  EXPECT_THAT(claims(), ::testing::Each(kNoClaim));
}

TEST_F(PluginTest, FindsABookAndANetworkBesideItselfByABareName) {
  std::filesystem::copy(source_path("weights/openings.book"), folder / "my.book");
  std::filesystem::copy(source_path("weights/paper.net"), folder / "my.net");
  std::filesystem::create_directory(folder / "damier");
  replace_file(folder / "damier/damier.ini", "WeightsFile = my.net\n");
  EXPECT_EQ(host.command("get WeightsFile"), "1 " + (folder / "my.net").string());
  EXPECT_EQ(host.command("set bookfile my.book"), "1 ");
  EXPECT_EQ(host.command("get bookfile"), "1 " + (folder / "my.book").string());
  EXPECT_THAT(host.command("set bookfile other.book"), StartsWith("0 error: other.book"));
}

TEST_F(PluginTest, PlaysFromTheBookUntilItIsTurnedOff) {
  EXPECT_EQ(host.command("get book"), "1 3");
  EXPECT_THAT(host.get_move(Position::start(), 1).status, MatchesRegex("[0-9-]+  value [-+0-9]+  book"));
  EXPECT_EQ(host.command("set book 0"), "1 ");
  EXPECT_EQ(host.command("set hashsize 1"), "1 ");
  EXPECT_THAT(host.get_move(Position::start()).status, Not(HasSubstr("book")));
  std::filesystem::copy(folder / "damier/damier.ini", folder / "damier/second.ini");
  EXPECT_EQ(Host(folder, "second.so").command("get book"), "1 0");
}

TEST_F(PluginTest, LetsAnotherNetworkChooseItsOwnOpeningsUnlessTheBookIsAskedFor) {
  const std::string set_network = "set WeightsFile " + source_path("weights/es.net").string();
  EXPECT_EQ(host.command(set_network), "1 ");
  EXPECT_EQ(host.command("get book"), "1 0");
  EXPECT_EQ(host.command("set WeightsFile"), "1 ");
  EXPECT_EQ(host.command("get book"), "1 3");
  EXPECT_EQ(host.command("set book 2"), "1 ");
  EXPECT_EQ(host.command(set_network), "1 ");
  EXPECT_EQ(host.command("get book"), "1 3");
}

TEST_F(PluginTest, TakesNamesOfTwoWordsAndRemembersNoButton) {
  EXPECT_EQ(host.command("set Move Overhead 50"), "1 ");
  EXPECT_EQ(host.command("set Clear Hash"), "1 ");
  EXPECT_EQ(host.command("get Clear Hash"), "0 ?");
  EXPECT_EQ(contents_of(folder / "damier/damier.ini"), "MoveOverhead = 50\n");
}

TEST_F(PluginTest, LeavesTheBoardAloneWithoutAMove) {
  const Position stuck = parse_fen("B:W32:B28");
  const Host::Turn turn = host.get_move(stuck);
  EXPECT_EQ(turn.claim, kLossClaim);
  EXPECT_EQ(turn.status, "Black has no move");
  EXPECT_EQ(with_record_applied(turn.board, turn.record), board_of(stuck));
}

TEST_F(PluginTest, NamesTheFaultOfABadBoard) {
  Board board = board_of(Position::start());
  board[0][0] = 99;
  const Host::Turn turn = host.get_move(board, kBlack);
  EXPECT_EQ(turn.claim, kNoClaim);
  EXPECT_EQ(turn.board, board);
  EXPECT_EQ(turn.status, "error: square 4 holds 99, which is no piece's code");
}

// Black's king on 4 has one move, to 8, and this history has seen the position that it makes twice.
const std::string kShuffle = "W:WK32,K28:BK8 28-24 8-4 24-28 4-8 28-24 8-4 24-28";
const std::string kShuffled = "B:WK32,K28:BK4";

TEST_F(PluginTest, KnowsARepetitionFromTheHostsHistory) {
  EXPECT_EQ(host.command("set gamehist " + kShuffle + " "), "1 ");
  EXPECT_EQ(host.get_move(parse_fen(kShuffled)).claim, kDrawClaim);
  EXPECT_EQ(host.get_move(parse_fen(kShuffled), 0, kHistoryBroken).claim, kLossClaim);
}

TEST_F(PluginTest, DropsAHistoryThatIsBadOrLeadsElsewhere) {
  EXPECT_EQ(host.command("set gamehist " + kShuffle), "1 ");
  EXPECT_THAT(host.command("set gamehist 28-24 8-4"), StartsWith("0 error: "));
  EXPECT_EQ(host.get_move(parse_fen(kShuffled)).claim, kLossClaim);
  EXPECT_EQ(host.command("set gamehist " + kShuffle), "1 ");
  EXPECT_TRUE(move_leading_to(Position::start(), host.get_move(Position::start()).board));
}

TEST_F(PluginTest, FollowsTheGameItselfForAHostThatSendsNoHistory) {
  // White's men leave Black's king only the squares 1 and 5, while White's king has two of its own.
  Game game = game_of("B:W6,9,10,13,14,K32:BK1");
  std::vector<int> claims;
  for (const std::string_view reply : {"32-28", "28-32", "32-28", "28-32", "32-28"}) {
    const Host::Turn turn = host.get_move(game.position());
    claims.push_back(turn.claim);
    game.play(move_leading_to(game.position(), turn.board).value());
    game.play(parse_move(game.position(), reply));
  }
  EXPECT_THAT(claims, ElementsAre(kNoClaim, kNoClaim, kNoClaim, kNoClaim, kDrawClaim));
}

TEST_F(PluginTest, JudgesAUsersMoveAndTakesTheRicherOfTwoCaptures) {
  const Board before = board_of(parse_fen("B:W14,K15,22,23:B1,10"));
  Board board = before;
  MoveRecord record{};
  EXPECT_FALSE(host.is_legal(board, 1, 5, record));
  EXPECT_FALSE(host.is_legal(board, 0, 33, record));
  ASSERT_TRUE(host.is_legal(board, 10, 26, record));
  EXPECT_EQ(board, before);
  EXPECT_EQ(with_record_applied(board, record), board_of(parse_fen("W:W14,22:B1,26")));
}

TEST_F(PluginTest, ServesTheOptionsDialog) {
  EXPECT_EQ(host.command("set hashsize 8"), "1 ");
  EXPECT_EQ(host.command("set searchthreads 2"), "1 ");
  EXPECT_EQ(host.command("get allscores"), "1 0");
  EXPECT_EQ(host.command("set allscores 1"), "1 ");
  EXPECT_THAT(host.command("set hashsize 0"), StartsWith("0 error: Hash"));
  EXPECT_THAT((std::array{host.command("get hashsize"), host.command("GET hash"), host.command("get Threads"),
                          host.command("get allscores"), host.command("get MultiPV")}),
              ElementsAre("1 8", "1 8", "1 2", "1 1", "1 64"));
  EXPECT_THAT(host.command("get cpus"), MatchesRegex("1 [1-9][0-9]*"));
}

TEST_F(PluginTest, ServesTheDialogsControlsOfTheEndgameTables) {
  const auto after = [&](const std::string& setting, const std::string& name) {
    EXPECT_EQ(host.command("set " + setting), "1 ");
    return host.command("get " + name);
  };
  EXPECT_EQ(after("dbmbytes 128", "EndgameCache"), "1 128");
  EXPECT_EQ(after("dbmbytes 0", "dbmbytes"), "1 1");
  EXPECT_EQ(after("max_dbpieces 10", "max_dbpieces"), "1 24");
  EXPECT_EQ(after("enable_wld 0", "EndgamePieces"), "1 0");
  EXPECT_EQ(after("max_dbpieces 4", "enable_wld"), "1 1");
  EXPECT_EQ(after("enable_wld 1", "EndgamePieces"), "1 4");
  EXPECT_EQ(after("dbpath ", "dbpath"), "1 ");
  EXPECT_EQ(host.command("set check_wld_dir "), "1 85 tables, with the built-in ones. The largest are for 5 pieces.");
}

TEST_F(PluginTest, NamesADamagedEndgameTableAndPlaysOn) {
  const Path tables = folder / "my tables";
  std::filesystem::create_directory(tables);
  EXPECT_THAT(host.command("set dbpath " + tables.string()),
              MatchesRegex("0 error: .*holds no Damier endgame table.*"));
  EXPECT_THAT(host.get_move(Position::start()).status, MatchesRegex("\\[ignored: .*holds no Damier endgame table.*"));
  replace_file(tables / "1k0m-1k0m.endgame", "not a table");
  EXPECT_THAT(host.command("set check_wld_dir " + tables.string()), HasSubstr("1k0m-1k0m.endgame: "));
  EXPECT_THAT(host.command("set dbpath " + tables.string()), MatchesRegex("1 .*1k0m-1k0m.endgame: .*"));
  EXPECT_EQ(host.command("get dbpath"), "1 " + tables.string());
  const Host::Turn turn = host.get_move(Position::start());
  EXPECT_THAT(turn.status, MatchesRegex("\\[ignored: .*1k0m-1k0m.endgame: .*"));
  EXPECT_TRUE(move_leading_to(Position::start(), turn.board));
}

TEST(PluginSettings, AreRememberedForEachCopyOfThePlugin) {
  const ScratchFolder folder;
  EXPECT_EQ(Host(folder).command("set hashsize 8"), "1 ");
  EXPECT_EQ(contents_of(folder / "damier/damier.ini"), "Hash = 8\n");
  EXPECT_EQ(Host(folder).command("get hashsize"), "1 8");
  EXPECT_EQ(Host(folder, "rival.so").command("get hashsize"), "1 64");
}

TEST(PluginSettings, AreNotKeptForAHostThatAsksSo) {
  const ScratchFolder folder;
  setenv("DAMIER_SETTINGS", "none", 1);
  EXPECT_EQ(Host(folder).command("set hashsize 8"), "1 ");
  unsetenv("DAMIER_SETTINGS");
  EXPECT_FALSE(std::filesystem::exists(folder / "damier"));
}

TEST_F(PluginTest, ReadsSettingsAsNotepadSavesThemAndShowsAFaultUntilItIsMended) {
  std::filesystem::create_directory(folder / "damier");
  replace_file(folder / "damier/damier.ini", "\xef\xbb\xbf; mine\r\n\r\nthreads = many\r\n  hash=\"2\"");
  EXPECT_EQ(host.command("get hashsize"), "1 2");
  EXPECT_THAT(host.get_move(Position::start()).status, MatchesRegex("\\[ignored: .*damier.ini:3: Threads.*'many'.*"));
  EXPECT_EQ(host.command("set searchthreads 1"), "1 ");
  EXPECT_THAT(host.get_move(Position::start()).status, Not(HasSubstr("ignored")));
  EXPECT_EQ(contents_of(folder / "damier/damier.ini"), "; mine\n\n  hash=\"2\"\nThreads = 1\n");
}

TEST(PluginSettings, MayHaveHeadingsAndCommentsButKeepAPathWhole) {
  const ScratchFolder folder;
  const Path book = folder / "C# ;books #2";
  std::filesystem::copy(source_path("weights/openings.book"), book);
  std::filesystem::create_directory(folder / "damier");
  replace_file(folder / "damier/damier.ini", "[Damier]\nHash = 2 ; megabytes\nBookFile = " + book.string() + "\n");
  Host host(folder);
  EXPECT_EQ(host.command("get hashsize"), "1 2");
  EXPECT_EQ(host.command("get bookfile"), "1 " + book.string());
  EXPECT_THAT(host.get_move(Position::start()).status, Not(HasSubstr("ignored")));
}

TEST_F(PluginTest, SaysWhenAnOptionCannotBeRemembered) {
  replace_file(folder / "damier", "a file where the folder should be");
  EXPECT_THAT(host.command("set hashsize 2"), StartsWith("1 set, but not remembered: "));
  EXPECT_EQ(host.command("get hashsize"), "1 2");
}

TEST_F(PluginThreads, AnswersCommandsDuringASearchWithoutWaitingForIt) {
  const Position position = parse_fen("B:W21-31:B2-12");
  std::optional<Host::Turn> turn;
  std::jthread worker([&] { turn = host.get_move(position, kInfiniteLevel); });
  while (host.command("staticevaluation B:W21:B1") != "0 error: not while the engine is thinking")
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_EQ(host.command("set hashsize 2"), "0 error: not while the engine is thinking");
  EXPECT_EQ(host.command("get hashsize"), "1 64");
  host.play_now();
  worker.join();
  EXPECT_TRUE(move_leading_to(position, turn.value().board));
}

TEST(Plugin, ShowsAValueEvenWithoutTime) {
  const ScratchFolder folder;
  Host host(folder);
  EXPECT_EQ(host.command("set book 0"), "1 ");
  host.play_now();
  EXPECT_THAT(host.get_move(Position::start()).status, HasSubstr("  value "));
}

}  // namespace
}  // namespace damier::checkerboard
