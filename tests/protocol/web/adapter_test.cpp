#include "protocol/web/adapter.hpp"

#include "engine/analysis/annotation.hpp"
#include "tests/protocol/web/board_fixture.hpp"

namespace damier::web {
namespace {

TEST_F(Board, AnotherMoveStartsAVariationAndAKnownOneIsFollowed) {
  open("1. 11-15 23-19 2. 8-11", "0");
  edit("play", R"({"moves": ["22-18", "15x22"]})");
  EXPECT_EQ(moves(), "1. 11-15 23-19 (1... 22-18 2. 15x22) 2. 8-11 *");
  EXPECT_EQ(place(), "1.0.1");

  cursor_["place"] = "";
  edit("play", R"({"moves": ["11-15", "22-18"]})");
  EXPECT_EQ(moves(), "1. 11-15 23-19 (1... 22-18 2. 15x22) 2. 8-11 *");
  EXPECT_EQ(place(), "1.0.0");
  EXPECT_THAT(refusal("play", R"({"moves": ["8-11"]})"), HasSubstr("a capture is compulsory"));
}

TEST_F(Board, PromotingAVariationLosesNothing) {
  open("1. 11-15 23-19! {old} ({why} 22-18 2. 15x22 {new} 25x18 (26x17)) (24-20) 2. 8-11", "1.0.1");
  edit("promote");
  EXPECT_EQ(moves(),
            "1. 11-15 22-18 {why} (1... 23-19! {old} 2. 8-11) (1... 24-20) 2. 15x22 {new} 25x18 (2... 26x17) *");
  EXPECT_EQ(place(), "2");
  EXPECT_THAT(refusal("promote"), HasSubstr("already the main line"));
}

TEST_F(Board, CuttingAMoveKeepsItsVariations) {
  open("1. 11-15 23-19 (22-18 2. 15x22) (24-20) 2. 8-11", "1");
  edit("cut");
  EXPECT_EQ(moves(), "1. 11-15 22-18 (1... 24-20) 2. 15x22 *");
  cursor_["place"] = "1.0.0";
  edit("cut");
  EXPECT_EQ(moves(), "1. 11-15 22-18 2. 15x22 *");
  EXPECT_EQ(place(), "0");
  edit("cut");
  EXPECT_EQ(moves(), "*");
}

TEST_F(Board, AMoveAfterTheEndOfAGameIsAVariation) {
  open("[Result \"1-0\"]\n1. 11-15 23-19", "1");
  edit("play", R"({"moves": ["8-11"]})");
  EXPECT_EQ(place(), "2.0.0");
  cursor_["place"] = "1";
  edit("play", R"({"moves": ["9-14", "22-17"]})");
  EXPECT_EQ(place(), "2.1.1");
  EXPECT_EQ(moves(), "1. 11-15 23-19 (1... 23-19 2. 8-11 (2. 9-14 22-17)) *");
  const Json record = call("record");
  EXPECT_EQ(record["heading"]["plies"], 2);
  EXPECT_EQ(record["line"]["plies"][1]["variations"].size(), 0);
  EXPECT_EQ(record["line"]["tries"][1]["plies"][0]["text"], "9-14");
}

TEST_F(Board, ATryInAProblemIsAVariationUntilItIsMadeTheSolution) {
  open("[FEN \"W:WK23:BK14\"]\n[Result \"1/2-1/2\"]");
  edit("play", R"({"moves": ["23-18", "14x23"]})");
  EXPECT_EQ(place(), "0.0.1");
  EXPECT_EQ(call("heading")["plies"], 0);
  EXPECT_EQ(call("heading")["result"], "1/2-1/2");
  EXPECT_THAT(pdn(), HasSubstr(R"([Result "*"])")) << "no other program may take the try for a draw";

  cursor_["place"] = "";
  edit("play", R"({"moves": ["23-27"]})");
  edit("promote");
  EXPECT_EQ(moves(), "1... 23-27 (1... 23-18 2. 14x23) *");
  EXPECT_THAT(pdn(), AllOf(HasSubstr(R"([Result "1/2-1/2"])"), Not(HasSubstr("Damier"))));
}

TEST_F(Board, TheMovesOfAFinishedGameAndOfOneInPlayAreFixed) {
  open("[Result \"0-1\"]\n1. 11-15 23-19 (22-18)", "1");
  EXPECT_THAT(refusal("cut"), HasSubstr("has a result"));
  EXPECT_THAT(refusal("takeBack"), HasSubstr("has a result"));
  EXPECT_THAT(refusal("promote", R"({"place": "1.0.0"})"), HasSubstr("has a result"));
  EXPECT_EQ(call("cut", R"({"place": "1.0.0"})")["place"], "0");

  open("1. 11-15 23-19", "1");
  EXPECT_THAT(refusal("cut", R"({"isInPlay": true})"), HasSubstr("still being played"));
  edit("play", R"({"moves": ["8-11", "22-17"], "isInPlay": true})");
  EXPECT_EQ(call("heading")["plies"], 2);
  cursor_["place"] = "1";
  edit("play", R"({"moves": ["8-11"]})");
  EXPECT_EQ(moves(), "1. 11-15 23-19 2. 8-11 (2. 8-11 22-17) *");
}

TEST_F(Board, ATakeBackKeepsWhatHasNotes) {
  open("1. 11-15 23-19 2. 8-11 {Why?} 22-17", "2");
  edit("takeBack");
  EXPECT_EQ(place(), "1");
  edit("play", R"({"moves": ["9-14"]})");
  EXPECT_EQ(moves(), "1. 11-15 23-19 2. 9-14 (2. 8-11 {Why?}) *");
  open("1. 11-15 23-19", "0");
  edit("takeBack");
  EXPECT_EQ(moves(), "*");
}

TEST_F(Board, APlaceFollowsItsMoveIntoAnotherVersionOfTheGame) {
  open("1. 11-15 23-19 (22-18 2. 15x22) (22-18 {Again.})", "1.0.1");
  EXPECT_EQ(call("follow", R"({"to": "1. 11-15 22-18 2. 15x22 *"})")["place"], "2");
  EXPECT_EQ(call("follow", R"({"to": "1. 11-15 23-19 *"})")["place"], "0");
  EXPECT_EQ(call("follow", R"j({"place": "1.1.0", "to": "1. 11-15 22-18 (23-19) (22-18) *"})j")["place"], "1.1.0");
}

TEST_F(Board, AnEditedCommentKeepsWhatIsMeantForPrograms) {
  open("1. 11-15 $2 $14 {old} {[%eval +0.10]}", "0");
  const Json ply = call("record")["line"]["plies"][0];
  EXPECT_EQ(ply["mark"], "?");
  EXPECT_EQ(ply["comment"], "old");
  edit("comment", R"({"text": "new } 23-19"})");
  edit("mark", R"({"mark": "!"})");
  EXPECT_EQ(moves(), "1. 11-15! $14 {new ) 23-19 [%eval +0.10]} *");
}

TEST_F(Board, OfACommentOnlyCommandsAndTheirVerdictsAreHidden) {
  std::vector verdicts{analysis::verdict_text(kDraw, Position::start(), {}, true)};
  for (const Score score : {0, 40, -300, 20000, 31990})
    verdicts.push_back(analysis::verdict_text(score, Position::start(), {}));
  for (const std::string& verdict : verdicts) {
    open(fmt::format("1. 11-15 {{Before. [%eval +0.10] {} After [%clk 0:01:00] it.}}", verdict), "0");
    EXPECT_EQ(call("record")["line"]["plies"][0]["comment"], "Before. After it.");
    edit("comment", R"({"text": ""})");
    EXPECT_EQ(moves(), fmt::format("1. 11-15 {{[%eval +0.10] {} [%clk 0:01:00]}} *", verdict));
  }
  open("1. 11-15 {[%eval +0.10] My own words. 100% [% open}", "0");
  EXPECT_EQ(call("record")["line"]["plies"][0]["comment"], "My own words. 100% [% open");
}

TEST_F(Board, AMoveBeforeASetUpIsPlayedOnTheBoardThatIsShown) {
  open(R"(1. 11-15 /FEN "B:W30:B1"/ 1-5)", "0");
  edit("play", R"({"moves": ["23-19"]})");
  EXPECT_EQ(call("position")["pieces"], "bbbbbbbbbb.b..b...w.ww.wwwwwwwww");
}

TEST_F(Board, APlaceOutsideTheGameIsRefused) {
  for (const char* const outside : {"2", "0.0.0", "1.0", "1.0.1", "-1", "x"}) {
    open("1. 11-15 23-19 (22-18)", outside);
    EXPECT_THAT(refusal("position"), HasSubstr(outside));
  }
}

TEST_F(Board, AJumpListsItsCapturesInTheOrderOfItsHops) {
  edit("newGame", R"({"fen": "W:W31:B26,18,1"})");
  EXPECT_EQ(call("position")["moves"], Json::parse(R"([{"text":"31x22x15","path":[31,22,15],"captured":[26,18]}])"));
}

TEST_F(Board, AnOpeningIsNamedInAnyOrderOfMovesAndKeepsItsName) {
  open("1. 11-15 22-17 2. 8-11 23-19 3. 4-8 17-13", "5");
  EXPECT_EQ(call("position")["opening"], "Old Fourteenth");
}

TEST_F(Board, PiecesThatAreSetUpFollowTheRulesOfAFen) {
  EXPECT_EQ(call("fen", R"({"pieces": "w..............................B", "side": "white"})"), "W:WK1:BK32");
  EXPECT_THAT(refusal("fen", R"({"pieces": "bbbbbbbbbbbbb...................", "side": "white"})"), HasSubstr("12"));
}

TEST_F(Board, AFileIsListedAndSearchedByPosition) {
  const std::string games =
      "[Black \"Tinsley, M\"]\n[Result \"1-0\"]\n1. 11-15 22-17 2. 8-11 23-19 *\n"
      "[White \"Tinsley, M\"]\n[Result \"0-1\"]\n1. 11-15 23-19 2. 8-11 22-17 3. 4-8 *\n"
      "[Black \"Long, A\"]\n[Result \"1-0\"]\n1. 9-13 32-28 *\n";
  open("1. 11-15 23-19 2. 8-11 22-17", "3");
  const Json fen = call("position")["fen"];
  cursor_ = {{"handle", call("openFile", file_with("games.pdn", games))}, {"count", 2}, {"fen", fen}};
  EXPECT_EQ(call("readGames")["headings"][1]["white"], "Tinsley, M");
  EXPECT_THAT(call("readGames")["faults"].dump(), HasSubstr("game 3"));
  EXPECT_EQ(call("gamesThatReach"), Json({0, 1}));
  EXPECT_EQ(call("gameAt", R"({"index": 1})")["place"], "3");
}

TEST_F(Board, BytesThatAreNotUtf8StillGiveAnAnswer) {
  const std::string game = "[Black \"M\xFCller \xF0\x9F\"]\n1. 11-15 {\xC3} 32-28 \xFF\xFE *\n";
  cursor_ = {{"handle", call("openFile", file_with("old.pdn", game))}, {"count", 2}, {"index", 0}};
  const Json found = call("readGames");
  EXPECT_THAT(found["headings"][0]["black"].get<std::string>(), HasSubstr("ller"));
  EXPECT_EQ(found["faults"].size(), 1);
  edit("gameAt");
  EXPECT_EQ(call("record")["line"]["plies"][0]["text"], "11-15");
  EXPECT_TRUE(Json::parse(adapter_.call("\xFF", "{}")).contains("error"));
  EXPECT_TRUE(Json::parse(adapter_.call("record", "{\"pdn\": \"\xFF\"}")).contains("error"));
}

TEST_F(Board, BadFilesAndCallsAreRefusedByName) {
  EXPECT_THAT(refusal("network", file_with("cut.net", "DAMIERNN")), HasSubstr("cut.net: "));
  cursor_ = {{"handle", call("openFile", file_with("empty.pdn", ""))}, {"count", 1}};
  EXPECT_THAT(refusal("readGames"), HasSubstr("empty.pdn: "));
  EXPECT_THAT(refusal("castle"), HasSubstr("unknown call"));
  EXPECT_THAT(adapter_.call("play", "{"), StartsWith(R"({"error")"));
}

TEST_F(Board, TheTablesJudgeEachMoveAndTheOfferOfADraw) {
  edit("newGame", R"({"fen": "W:WK14,K15:BK1"})");
  EXPECT_EQ(call("probe")["moves"][0]["value"]["outcome"], "win");
  EXPECT_EQ(call("acceptsDraw", R"({"side": "white"})"), false);
  EXPECT_EQ(call("acceptsDraw", R"({"side": "black"})"), true);
}

TEST_F(Board, AReviewFindsTheMoveThatLostAndJudgesAnotherTry) {
  // 23-18 gives White's last man away.
  open("[FEN \"W:WK23:BK14\"]\n1... 23-18 2. 14x23");
  const Json review = call("review", R"({"nodes": 1000})");
  EXPECT_EQ(review["losingPly"], 0);
  EXPECT_EQ(review["moves"][0]["grade"], "blunder");
  EXPECT_EQ(review["moves"][0]["score"]["chances"]["black"], 1000);
  EXPECT_THAT(review["pdn"].get<std::string>(), HasSubstr("23-18??"));
  EXPECT_THAT(progress_, ElementsAre(1, 2));
  EXPECT_EQ(call("judge", R"({"move": "23-19", "answer": "23-27", "nodes": 1000})"), true);
  EXPECT_EQ(call("judge", R"({"move": "23-18", "answer": "23-27", "nodes": 1000})"), false);
}

TEST_F(Board, AVerdictOwesNothingToEarlierTries) {
  open("1. 11-15 23-19 2. 8-11 22-17 3. 9-13 17-14 4. 10x17 21x14", "7");
  const Json legal = call("position")["moves"];
  // So few nodes leave the verdicts to chance, which a used hash table would change.
  const auto verdict_on = [&](const Json& move) {
    return call("judge", Json({{"move", move["text"]}, {"answer", "15-18"}, {"nodes", 300}}).dump());
  };
  std::vector<Json> verdicts;
  for (const Json& move : legal) verdicts.push_back(verdict_on(move));
  EXPECT_THAT(verdicts, AllOf(Contains(true), Contains(false)));
  static_cast<void>(call("review", R"({"nodes": 20000})"));
  for (std::size_t move = legal.size(); move-- > 0;) EXPECT_EQ(verdict_on(legal[move]), verdicts[move]) << legal[move];
}

TEST_F(Board, AGameThatWentOnAfterAThirdRepetitionIsSearchedAsItStands) {
  std::string game = "[FEN \"B:WK32:BK1,K2,K3\"]\n";
  for (int round = 0; round < 3; ++round) game += "1-5 32-28 5-1 28-32 ";
  for (const char* const place : {"7", "8", "11"}) {
    open(game, place);
    EXPECT_EQ(call("position")["ending"]["result"], "1/2-1/2");
    for (const Json& move : call("probe")["moves"].get<std::vector<Json>>())
      EXPECT_NE(move["value"]["outcome"], "draw") << place << move;
  }
}

TEST_F(Board, AReviewMarksNoMoveOfABallot) {
  open("[DamierBallotPlies \"1\"]\n[FEN \"W:WK23:BK14\"]\n1... 23-18 2. 14x23");
  const Json review = call("review", R"({"nodes": 1000})");
  EXPECT_EQ(review["losingPly"], nullptr);
  EXPECT_EQ(review["moves"][0]["grade"], "sound");
  EXPECT_THAT(review["pdn"].get<std::string>(), Not(HasSubstr("23-18?")));
}

}  // namespace
}  // namespace damier::web
