#include "tests/training/studies/study_runner.hpp"
#include "training/studies/islands/game.hpp"

namespace damier::studies::islands {
namespace {

constexpr std::string_view kOpenSea = "start\nstart\nstart\nstart\n";

TileSet our_tiles() { return read_tile_set(contents_of(source_path("training/studies/islands/tiles.txt"))); }

// Open sea, but for a cape on the east edge of the north-east tile, at (1, 0).
Archipelago with_a_cape() { return {{Tile(), read_tile("E:fruit,house"), Tile(), Tile()}, 10}; }

TEST(IslandTiles, FitOnlyBesideATileWithLandToLandAndSeaToSea) {
  const Archipelago sea = with_a_cape();
  EXPECT_EQ(sea.fit(read_tile("N"), {2, 0}), (Placement{{2, 0}, 3}));
  EXPECT_EQ(sea.fit(read_tile("W"), {2, 1}), (Placement{{2, 1}, 1}));
  EXPECT_FALSE(sea.fit(Tile(), {2, 0}));
  EXPECT_FALSE(sea.fit(read_tile("NESW"), {2, 1}));
  EXPECT_FALSE(sea.fit(Tile(), {1, 1}));
  EXPECT_FALSE(sea.fit(Tile(), {2, 2}));
}

TEST(IslandTiles, GoToTheNearestFitInADirection) {
  const Archipelago sea = with_a_cape();
  EXPECT_EQ(sea.fit_towards(Tile(), {0, 1}, Direction::east), (Placement{{2, 1}, 0}));
  EXPECT_FALSE(sea.fit_towards(Tile(), {0, 0}, Direction::east));
  EXPECT_EQ(sea.fit_anywhere(read_tile("NESW"), {0, 1}), (Placement{{2, 0}, 0}));
}

TEST(IslandTiles, JoinIntoIslandsThatTakeOneHouseOfEachPlayer) {
  Archipelago sea = with_a_cape();
  EXPECT_EQ(sea.settle(0, Resource::fruit, 8), 0);
  sea.lay(read_tile("N:fruit S:leaf,leaf"), {{2, 0}, 3});
  ASSERT_EQ(sea.islands().size(), 2);
  EXPECT_THAT(sea.islands()[0].resources, ElementsAre(2, 0, 0));
  EXPECT_EQ(sea.settle(0, Resource::leaf, 8), 0);  // No plot.
  EXPECT_EQ(sea.settle(0, Resource::fruit, 0), 0);
  EXPECT_EQ(sea.settle(0, Resource::fruit, 8), 1);
  EXPECT_EQ(sea.settle(1, Resource::fruit, 8), 0);  // Its one plot is taken.
  sea.lay(read_tile("W:house,house,house"), {{3, 0}, 0});
  EXPECT_EQ(sea.settle(0, Resource::leaf, 8), 1);
  EXPECT_EQ(sea.settle(0, Resource::leaf, 8), 0);
  EXPECT_EQ(sea.settle(1, Resource::leaf, 8), 1);
}

TEST(IslandTiles, ARingOfLandCountsItsContentsOnce) {
  const Archipelago ring({read_tile("ES:leaf"), read_tile("WS:leaf"), read_tile("NE:leaf"), read_tile("NW:leaf")}, 0);
  ASSERT_EQ(ring.islands().size(), 1);
  EXPECT_EQ(ring.islands()[0].of(Resource::leaf), 4);
}

TEST(IslandTiles, AFaultInTheFileIsRefusedWithItsLine) {
  const auto error = [](const std::string& text) { return error_of([&] { (void)read_tile_set(text); }); };
  EXPECT_THAT(error("# tiles\n2 NX:fruit"), HasSubstr("line 2: 'NX:fruit' must start with edges"));
  EXPECT_THAT(error("2 NE N"), HasSubstr("line 1: 'N' names an edge a second time"));
  EXPECT_THAT(error("2 N:gold"), HasSubstr("not 'gold'"));
  EXPECT_THAT(error("150 N\n51 S"), HasSubstr("line 2: there are more than 200 tiles"));
  EXPECT_THAT(error("start\n5 N"), HasSubstr("4 start tiles, not 1"));
  EXPECT_THAT(error("start E\nstart\nstart\nstart\n5 N"), HasSubstr("start tiles 1 and 2 put land against sea"));
  EXPECT_THAT(error(fmt::format("{}2 N", kOpenSea)), HasSubstr("at least 3 tiles"));
}

TEST(IslandsGame, HasFourRoundsOfSixTilesAndAShipIfBothLandAtOnce) {
  const TileSet islets = read_tile_set(fmt::format("{}56 -:fruit,fruit,house", kOpenSea));
  const GameResult result = play_game(islets, read_alexis("[A0FR123]B50M5"), read_alexis("[A1LE301]B75M-5"), Random(1));
  EXPECT_EQ(result.archipelago.tiles(), 4 + 4 * (6 + 1));
  EXPECT_THAT(result.houses, ElementsAre(8, 0));
  EXPECT_THAT(result.scores, ElementsAre(50 + 5 * 8, 75));
  EXPECT_EQ(result.points_of(0), 1);
}

TEST(IslandsGame, EndsWhenTheTilesGiveOutEvenInOneLongLine) {
  const Alexis eastwards = read_alexis("[E0FR111]B1M1");
  const GameResult result = play_game(read_tile_set(fmt::format("{}200", kOpenSea)), eastwards, eastwards, Random(1));
  EXPECT_EQ(result.archipelago.tiles(), 4 + 200 - 2);
  EXPECT_EQ(result.archipelago.map().size(), 2 * 3);
  EXPECT_EQ(result.points_of(0), 0.5);
}

TEST(IslandsGame, NeverLaysLandAgainstSea) {
  const TileSet tiles = our_tiles();
  EXPECT_EQ(tiles.stack.size(), 56);
  Random random(1);
  const AlexisSpecies species{.free_genomes = true};
  for (int game = 0; game < 50; ++game) {
    const Alexis first = species.random_genome(random), second = species.random_genome(random);
    const std::vector<std::string> map = play_game(tiles, first, second, random.fork(game)).archipelago.map();
    const auto at = [&](std::size_t y, std::size_t x) { return y < map.size() && x < map[y].size() ? map[y][x] : ' '; };
    for (std::size_t y = 1; y < map.size(); y += 3) {
      for (std::size_t x = 1; x < map[y].size(); x += 3) {
        if (at(y, x) == ' ') continue;
        EXPECT_THAT(at(y, x + 2), testing::AnyOf(' ', at(y, x + 1)));
        EXPECT_THAT(at(y + 2, x), testing::AnyOf(' ', at(y + 1, x)));
      }
    }
  }
}

TEST(AlexisGrammar, ReadsAndWritesThePapersWords) {
  const Alexis alexis = read_alexis("[e1FR123,\n A2LE230|B75M-5");
  EXPECT_EQ(alexis.cards[1], (Card{true, 2, Resource::leaf, {Direction::south, Direction::west, Direction::north}}));
  EXPECT_EQ(alexis.points, (Points{75, -5}));
  EXPECT_EQ(word_of(alexis), "[E1FR123,A2LE230]B75M-5");
}

TEST(AlexisGrammar, ABadWordIsRefusedWithItsPlace) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"", "character 1: expected '[', not the end"},
      {"[]B1M1", "character 2: expected a card"},
      {"[E3FR123]B1M1", "character 3: expected a tile from 0 to 2"},
      {"[E1XX123]B1M1", "character 4: expected FR, FL or LE"},
      {"[E1FR143]B1M1", "character 7: expected a direction from 0 to 3"},
      {"[E1FR1230]B1M1", "character 9: expected ',' or ']'"},
      {"[E1FR123]B99999999999999999999M1", "character 11: expected a number up to 9999"},
      {"[E1FR123]B1M1x", "character 14: expected the end"},
      {fmt::format("[{}]B1M1", join(std::vector<std::string>(101, "E1FR123"), ",")), "no more than 100 cards"}};
  for (const auto& fault : faults)
    EXPECT_THAT(error_of([&] { (void)read_alexis(fault.first); }), HasSubstr(fault.second));
}

TEST(AlexisEvolution, ASingleCardMutationWithFixedPointsChangesOneCardAndNothingElse) {
  const AlexisSpecies species{Mutation::card, true, Points{3, 4}};
  Random random(1);
  int changed = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Alexis parent = species.random_genome(random);
    Alexis child = parent;
    species.mutate(child, {}, random);
    EXPECT_EQ(read_alexis(word_of(child)), child);
    EXPECT_EQ(child.points, (Points{3, 4}));
    ASSERT_EQ(child.cards.size(), parent.cards.size());
    int differing = 0;
    for (std::size_t card = 0; card < child.cards.size(); ++card) differing += child.cards[card] != parent.cards[card];
    EXPECT_LE(differing, 1);
    changed += differing;
  }
  EXPECT_GT(changed, 95);
}

TEST(AlexisEvolution, ARoundRobinGivesOneForAWinAndAHalfForADraw) {
  const std::vector field{read_alexis("[A0FR123]B10M0"), read_alexis("[A0FR123]B30M0"), read_alexis("[A0FR123]B10M0")};
  EXPECT_THAT(round_robin(our_tiles(), field, 5, 2, Random(1)), ElementsAre(0.25, 1, 0.25));
  EXPECT_EQ(paper_operators(100).field_size(), 100);
}

// The paper has 59.53 and 58.77, from 100 games.
TEST(IslandsStudy, TheTilesAreAsRichAsThePapers) {
  const Alexis tested = read_alexis(
      "[E1FR123,E2FL230,E0LE103,E2FR123,E0FR230,E1LE103,A1FR123,A2FL230,A0LE103,A2FR123,A0FR230,A1LE103]B55M1");
  const TileSet tiles = our_tiles();
  double total = 0;
  for (int game = 0; game < 500; ++game) total += play_game(tiles, tested, tested, Random(game)).scores[game % 2];
  EXPECT_NEAR(total / 500, (59.53 + 58.77) / 2, 0.5);
}

TEST(IslandsStudy, RanksLevelSixFirstAndEvolvesTowardsTheFreePoints) {
  const nlohmann::json figures =
      figures_of("islands --with-alexis --population 16 --generations 10 --games 50 --games-per-pair 1");
  EXPECT_EQ(figures["levels"]["ranking"].front(), 6);
  EXPECT_EQ(figures["levels"]["ranking"].back(), 1);
  EXPECT_GE(figures["evolution"]["champions"][0]["fitness"]["mean"], 76);
}

TEST(IslandsStudy, PlaysAMatchWithTilesFromAFile) {
  const ScratchFolder folder;
  replace_file(folder / "tiles.txt", fmt::format("{}40 -:leaf,leaf,house\r\n", kOpenSea));
  const std::string match = "islands --games 5 --tiles " + (folder / "tiles.txt").string();
  EXPECT_EQ(figures_of(match + " --genome '[A0LE123]B0M2' --against '[A0FR123]B0M2'")["match"]["score"]["mean"], 16);
  expect_bad_usage(match + " --genome 7", "a level must be a whole number from 1 to 6");
  expect_bad_usage(match + " --against '[Q'", "--against: character 2");
}

}  // namespace
}  // namespace damier::studies::islands
