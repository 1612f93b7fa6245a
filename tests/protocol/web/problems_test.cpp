// Solving in Analyse, the referee of a problem, and the moves of a file.
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/web/referee.hpp"
#include "tests/protocol/web/board_fixture.hpp"

namespace damier::web {
namespace {

// 14-9 13x22 9x2, and Black's man on 7 is lost.
constexpr std::string_view kShot = "W:W14,15,17:B6,7,13";
// 14-17 gives a man away, and no proof reaches so far.
constexpr std::string_view kOpening = "B:W21,22,24-26,28-32:B1-5,7,8,11,12,14";

std::string problem(std::string_view fen, std::string_view result = "*", std::string_view moves = "") {
  return fmt::format("[FEN \"{}\"]\n[Result \"{}\"]\n{} *\n", fen, result, moves);
}

class Problems : public Board {
 protected:
  Json solution() { return call("solve", R"({"nodes": 20000})"); }
  void add_solution() { edit("addSolution", Json({{"solution", solution()["pdn"]}}).dump()); }
  Json posed(const std::string& pdn) {
    open(pdn);
    return call("poseProblem", R"({"nodes": 5000})");
  }
  // On the last of the moves, as "kind basis".
  std::string ruling(std::string_view fen, std::string_view moves, const Json& goal, bool is_trusted = false) {
    open(problem(fen));
    edit("play", Json({{"moves", split_words(moves)}}).dump());
    const std::string player = call("position")["side"] == "black" ? "white" : "black";
    last_ = call("judgeProblem",
                 Json({{"player", player}, {"goal", goal}, {"isTrusted", is_trusted}, {"nodes", 5000}}).dump());
    return fmt::format("{} {}", last_["kind"].get<std::string>(), last_["basis"].get<std::string>());
  }

  Json last_;
};

TEST_F(Problems, ASolutionSaysWhatIsProvedAndWhatIsOnlyAnOpinion) {
  open(problem(kShot));
  const Json proved = solution();
  EXPECT_EQ(proved["verdict"], "White wins");
  EXPECT_EQ(proved["result"], "0-1");
  ASSERT_EQ(proved["keeping"].size(), 1);
  EXPECT_EQ(proved["keeping"][0]["text"], "14-9");
  EXPECT_EQ(proved["opinion"], nullptr);

  open(problem("W:W21-32:B1-11"));
  const Json unproved = solution();
  EXPECT_EQ(unproved["verdict"], "No proof");
  EXPECT_EQ(unproved["result"], "*");
  EXPECT_EQ(unproved["keeping"].size(), 0);
  EXPECT_EQ(unproved["pdn"], "");
  EXPECT_LT(unproved["opinion"]["score"]["value"], 0) << "White is a man up, and scores are from Black's side";
}

TEST_F(Problems, ASolutionJoinsTheGameOnceAndKeepsWhatWasThere) {
  open(problem(kShot, "*", "{Mine.} 1... 15-11 {A try.} (1... 14-9!)"));
  add_solution();
  EXPECT_THAT(moves(),
              StartsWith("{Mine. White wins. Only 14-9 wins.} 1... 15-11 {A try.} (1... 14-9! $7 2. 13x22 9x2"));
  EXPECT_EQ(place(), "0.0.0");
  const Json first = call("record")["line"]["plies"][0];
  EXPECT_EQ(first["isOnlyMove"], false);
  EXPECT_EQ(first["variations"][0]["plies"][0]["isOnlyMove"], true);

  const std::string once = pdn();
  cursor_["place"] = "";
  const std::string request = Json({{"solution", solution()["pdn"]}}).dump();
  edit("addSolution", request);
  EXPECT_EQ(pdn(), once);
  EXPECT_THAT(refusal("addSolution", request), HasSubstr("no solution of this position"));
}

TEST_F(Problems, ASolutionBringsItsVariations) {
  open("1. 11-15 *", "0");
  edit("addSolution", Json({{"solution", problem(call("position")["fen"].get<std::string>(), "*",
                                                 "{Why.} 22-18 $7 15x22 25x18 (26x17 8-11 $7)")}})
                          .dump());
  EXPECT_EQ(moves(), "1. 11-15 {Why.} 22-18 $7 2. 15x22 25x18 (2... 26x17 3. 8-11 $7) *");
}

TEST_F(Problems, ASolutionIsAProblemsMainLineOnlyIfItBearsOutTheResult) {
  open(problem(kShot, "0-1"));
  add_solution();
  EXPECT_EQ(place(), "0");
  EXPECT_EQ(call("heading")["result"], "0-1");

  open(problem(kShot, "1/2-1/2"));
  add_solution();
  EXPECT_EQ(call("heading")["plies"], 0);
  EXPECT_EQ(call("record")["line"]["tries"][0]["plies"][0]["text"], "14-9");
}

TEST_F(Problems, ThePlayerHasTheSideThatWinsAndAProofOverrulesTheFile) {
  const auto task = [](const char* player, const Json& goal, bool refutes) {
    return Json{{"player", player}, {"goal", goal}, {"refutesStated", refutes}, {"defence", nullptr}};
  };
  EXPECT_EQ(posed(problem(kShot, "0-1")), task("white", "win", false));
  EXPECT_EQ(posed(problem(kShot)), task("white", "win", false));
  EXPECT_EQ(posed(problem(kShot, "1/2-1/2")), task("white", "win", true));
  EXPECT_EQ(posed(problem("W:WK23:BK14", "0-1")), task("white", "draw", true));
  EXPECT_EQ(posed(problem(kOpening, "1/2-1/2")), task("black", "draw", false));
  EXPECT_EQ(posed(problem(kOpening)), task("black", nullptr, false));

  const Json second = posed(problem("B:W9,15,17:B6,7,13", "0-1"));
  EXPECT_EQ(second["player"], "white");
  EXPECT_EQ(second["defence"]["text"], "13x22");
}

TEST_F(Problems, AWinIsSolvedOnceThePlayerIsAhead) {
  EXPECT_EQ(ruling(kShot, "15-11", "win"), "fails proof");
  EXPECT_EQ(last_["pliesBack"], 1);
  EXPECT_EQ(ruling(kShot, "15-11", "win", true), "fails proof");
  EXPECT_EQ(ruling(kShot, "14-9", "win"), "keeps proof");
  EXPECT_EQ(last_["defence"]["text"], "13x22");
  EXPECT_EQ(ruling(kShot, "14-9 13x22 9x2", "win"), "keeps proof");
  EXPECT_EQ(ruling(kShot, "14-9 13x22 9x2 22-26 2x11", "win"), "solves proof");
  EXPECT_EQ(last_["defence"], nullptr);
  EXPECT_EQ(ruling("W:WK14,K15:BK1", "14-10", "win"), "keeps proof") << "to be ahead from the start shows nothing";
}

TEST_F(Problems, ADrawIsSolvedWhenItHasBeenHeld) {
  EXPECT_EQ(ruling("W:WK23:BK14", "23-18", "draw"), "fails proof");
  std::string played = "32-28";
  std::size_t held = 1;
  for (; ruling("W:WK32:BK1", played, "draw") == "keeps proof"; ++held) {
    edit("play", Json({{"moves", {last_["defence"]["text"]}}}).dump());
    played += fmt::format(" {} {}", last_["defence"]["text"].get<std::string>(),
                          call("probe")["moves"][0]["move"]["text"].get<std::string>());
  }
  EXPECT_EQ(last_["kind"], "solves");
  EXPECT_THAT(held, AllOf(testing::Ge(4), testing::Le(kMovesToHold)));
}

TEST_F(Problems, AThirdRepetitionLosesTheWin) {
  EXPECT_EQ(ruling("B:WK14,K15:BK1", "1-5 15-18 5-1 18-15 1-5 15-18 5-1 18-15", "win"), "fails proof");
}

TEST_F(Problems, TheGameGoesBackToTheMoveThatFailed) {
  EXPECT_EQ(ruling(kShot, "15-11 7x16 14-10", "win"), "fails proof");
  EXPECT_EQ(last_["pliesBack"], 3);
}

TEST_F(Problems, WithoutAProofOnlyAClearSearchRefusesAMoveThatIsNotTrusted) {
  EXPECT_EQ(ruling(kOpening, "14-17", "draw"), "fails search");
  EXPECT_EQ(ruling(kOpening, "14-17", nullptr), "fails search");
  EXPECT_EQ(ruling(kOpening, "14-17", "draw", true), "keeps none");
  EXPECT_EQ(ruling(kOpening, "11-15", "win"), "keeps none") << "the search sees no win for any move";
  EXPECT_NE(last_["defence"], nullptr);
}

TEST(Referee, AcceptsExactlyTheMovesThatTheTablesSayKeepTheResult) {
  Engine engine({.hash_megabytes = 1});
  const EndgameTables tables;
  for (const char* const fen : {"W:WK14,K15:BK1", "W:WK23:BK14", "B:W21,K23:B5,K10,K14", "W:W22,K27:B11,K18"}) {
    const Position start = parse_fen(fen);
    const Outcome goal = tables.outcome(start).value();
    ASSERT_NE(goal, Outcome::loss) << fen;
    for (const Move move : legal_moves(start)) {
      Game game(start);
      game.play(move);
      const Ruling ruling = Referee(engine, 1000).judge(game, {start.side, goal}, false);
      EXPECT_EQ(ruling.kind == Ruling::Kind::fails, tables.outcome(game.position()) != opposite(goal)) << to_text(move);
      EXPECT_EQ(ruling.basis, Basis::proof);
    }
  }
}

TEST_F(Problems, AFileNamesItsProblems) {
  const std::string file = problem(kShot, "0-1", "14-9") + "1. 11-15 *\n" + problem("?:W21:B1") + problem("W::B1");
  cursor_ = {{"handle", call("openFile", file_with("mixed.pdn", file))}, {"count", 9}};
  const Json found = call("readGames");
  std::vector<std::string> fens;
  for (const Json& heading : found["headings"]) fens.push_back(heading.value("problem", ""));
  EXPECT_THAT(fens, ElementsAre(kShot, "", "", ""));
}

TEST_F(Problems, AFilesMovesAreCountedByPositionAndOnceAGame) {
  const std::string games =
      "1. 11-15 22-17 2. 8-11 23-19 3. 9-13 1-0\n1. 11-15 23-19 2. 8-11 22-17 3. 4-8 0-1\n"
      "1. 11-15 22-17 2. 8-11 23-19 3. 4-8 1/2-1/2\n1. 11-15 23-19 2. 8-11 22-17 3. 4-8 (3. 9-14) *\n"
      "1. 11-15 23-19 2. 8-11 22-17 1-0\n" +
      problem("B:WK32:BK1", "1/2-1/2", "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32 1-6");
  open("1. 11-15 23-19 2. 8-11 22-17", "3");
  const std::string fen = call("position")["fen"];
  cursor_ = {{"handle", call("openFile", file_with("games.pdn", games))}, {"count", 9}};
  static_cast<void>(call("readGames"));
  const auto played_in = [&](const std::string& position) {
    std::vector<std::string> rows;
    for (const Json& row : call("movesPlayed", Json({{"fen", position}}).dump()))
      rows.push_back(fmt::format("{} {}: {} {} {}", row["move"]["text"].get<std::string>(), row["games"].dump(),
                                 row["black"].dump(), row["draw"].dump(), row["white"].dump()));
    return rows;
  };
  EXPECT_THAT(played_in(fen), ElementsAre("4-8 3: 0 1 1", "9-13 1: 1 0 0"));
  EXPECT_THAT(played_in("B:WK32:BK1"), testing::UnorderedElementsAre("1-5 1: 0 1 0", "1-6 1: 0 1 0"));
  EXPECT_THAT(played_in("B:WK32:BK2"), ElementsAre());
}

TEST_F(Problems, ADrawThatTheTablesKnowIsCalledOne) {
  open(problem("W:WK23:BK14", "*", "23-18 14x23"));
  EXPECT_EQ(call("probe")["result"], "1/2-1/2");
  static_cast<void>(call("analyse", R"({"lines": 1, "milliseconds": 20})"));
  EXPECT_EQ(progress_.back()["lines"][0]["score"]["text"], "Draw");
  EXPECT_EQ(call("review", R"({"nodes": 1000})")["moves"][0]["bestScore"]["text"], "Draw");
  open(problem("W:WK23:BK14", "*", "23-27"));
  EXPECT_EQ(call("review", R"({"nodes": 1000})")["moves"][0]["score"]["text"], "Draw");
  EXPECT_EQ(call("chooseMove", R"({"nodes": 1000})")["score"]["text"], "Draw");
  open(problem(kShot));
  EXPECT_EQ(call("probe")["result"], "*");
}

}  // namespace
}  // namespace damier::web
