#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/training/evolution/trainer.hpp"
#include "training/evolution/checkpoint.hpp"
#include "training/evolution/es/strategy.hpp"
#include "training/evolution/evolve_request.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/evolution/paper/paper_games.hpp"
#include "training/evolution/settings.hpp"

namespace damier {
namespace {

using testing::FloatEq;

TEST(MirroredSampling, WeighsEachMutationByItsAdvantage) {
  const std::vector<float> one{1, 2}, other{-1, 1};
  EXPECT_THAT(search_gradient(std::array<MirroredResult, 3>{{{one, 3}, {other, -4}, {one, 0}}}),
              ElementsAre(FloatEq((3 + 4) / 5.0F), FloatEq((6 - 4) / 5.0F)));
  EXPECT_THAT(search_gradient(std::array{MirroredResult{one, 0}}), ElementsAre(0, 0));
  EXPECT_THAT(moved(one, std::array<GeneRange, 2>{{{.scale = 0.5F}, {.scale = 2}}}, other, -1), ElementsAre(1.5, 0));
}

TEST(MirroredSampling, FindsAHiddenDirectionFromWinsAndLossesAlone) {
  constexpr std::size_t kGenes = 500;
  const NoiseTable table(kGenes, Random(1));
  std::vector<MirroredResult> results;
  for (int pair = 0; pair < 2000; ++pair) {
    const std::span<const float> noise = table.draw(Random(pair));
    results.push_back({noise, noise[7] > 0 ? 1.0F : -1.0F});
  }
  std::vector<float> gradient = search_gradient(results);
  EXPECT_NEAR(std::exchange(gradient[7], 0), std::sqrt(2000 * 2 / M_PI), 2);  // The mean of |N(0, 1)| is sqrt(2 / pi).
  EXPECT_NEAR(std::inner_product(gradient.begin(), gradient.end(), gradient.begin(), 0.0) / kGenes, 1, 0.2);
}

TEST(Averaging, GoesFromTheLatestAloneToThePlainMean) {
  const auto average_of_1_to_4 = [](double share) {
    std::array average{99.0F};
    for (int generation = 1; generation <= 4; ++generation)
      evolution::add_to_average(average, std::array{static_cast<float>(generation)}, generation, share);
    return average[0];
  };
  EXPECT_FLOAT_EQ(average_of_1_to_4(0), 4);
  EXPECT_FLOAT_EQ(average_of_1_to_4(0.5), (1 + 4 + 9 + 16) / 10.0F);  // Each generation weighs as its number.
  EXPECT_FLOAT_EQ(average_of_1_to_4(1), 2.5);
}

TEST(Genome, GivesBackItsFounderAndHoldsGenesWithinTheirRanges) {
  for (const NetworkKind kind : {NetworkKind::n_tuples, NetworkKind::paper}) {
    const EsSettings settings = EsSettings::of(kind);
    const auto genome_of = [&](const Network& founder) {
      return kind == NetworkKind::paper ? paper_genome(std::get<PaperNetwork>(founder), settings)
                                        : tuple_genome(std::get<StrongNetwork>(founder), settings);
    };
    const auto given_back = [&](const Network& founder) {
      const auto genome = genome_of(founder);
      return genome->network(genome->founders_genes);
    };
    const Network founder = settings.founder(Random(1));
    EXPECT_TRUE(given_back(founder) == founder);
    const auto genome = genome_of(founder);
    for (const float wild : {-1e20F, 1e20F}) {
      const Network network = genome->network(std::vector(genome->ranges.size(), wild));
      EXPECT_TRUE(given_back(decode_network(encode_network({network})).network) == network);
    }
  }
}

TEST(PaperGenome, HasTheLiveWeightsOfTheChosenLayersAndTheKingsValue) {
  const auto genes = [](Layers layers, const PaperSettings& paper) {
    return paper_genome({}, {.paper = paper, .layers = layers})->ranges.size();
  };
  EXPECT_EQ(genes(Layers::all, {}), 5046U + 1);
  EXPECT_EQ(genes(Layers::last, {}), 40U * 92 + 10 * 41 + 11 + 1);
  EXPECT_EQ(genes(Layers::output, {}), 11U + 1);
  EXPECT_EQ(genes(Layers::all, {.smallest_sub_board = 8, .second_nodes = 2, .third_nodes = 1}), 33U + 4 + 3 + 2 + 1);
}

TEST(EsState, RefusesAWeightThatIsNotANumber) {
  const EsSettings settings = EsSettings::of(NetworkKind::paper);
  const WorkerPool pool(1);
  std::string population = settings.make_method({Random(1), 0, chosen_kernel(), pool})->save();
  population.replace(population.size() - sizeof(float), sizeof(float), sizeof(float), '\xff');
  EXPECT_THAT(error_of([&] { (void)settings.members(population); }), HasSubstr("not a number"));
}

TEST(EsSchedule, GivesNTuplesMorePairsAndDeeperGamesAsTheRateFalls) {
  const EsSettings tuples{.pairs = 10, .learning_rate = 1, .rate_decay = 2};
  const auto plan = [](const EsSettings& es, int generation) {
    const EsStage stage = es.stage_in(generation);
    return std::tuple(stage.pairs, stage.extra_plies, stage.learning_rate);
  };
  EXPECT_EQ(plan(tuples, 1), std::tuple(10, 0, 1.0));
  EXPECT_EQ(tuples.stage_in(6).extra_plies, 0);
  EXPECT_EQ(plan(tuples, 7), std::tuple(40, 1, 0.5));
  EXPECT_EQ(plan(tuples, 31), std::tuple(160, 2, 0.25));
  EXPECT_EQ(tuples.paper.horizon.depth + tuples.stage_in(100'000'000).extra_plies, 12);
  EXPECT_EQ(plan(EsSettings::of(NetworkKind::paper), 91), std::tuple(2000, 0, 0.015));
}

using Es = Trainer;

// The first network's mean result, from -1 to 1, under the paper's search. Equal players are within 0.06 of zero.
double advantage_of(const Network& network, const Network& opponent) {
  constexpr int kOpenings = 200;
  const PackedNetwork first(network), second(opponent);
  const PaperSettings games = EsSettings::of(NetworkKind::paper).paper;
  double sum = 0;
  for (int opening = 0; opening < kOpenings; ++opening) {
    const GameSetup setup = draw_setup(games, Random(opening));
    const MoveChooser own = paper_player(first, setup.horizon), other = paper_player(second, setup.horizon);
    sum += value_for_black(play_game(setup.opening, own, other, games.rules()), 0.6);
    sum -= value_for_black(play_game(setup.opening, other, own, games.rules()), 0.6);
  }
  return sum / (2 * kOpenings);
}

TEST_F(Es, LearnsToBeatItsFounder) {
  const std::string small =
      "--preset es --network paper --smallest-sub-board 7 --second-nodes 4 --third-nodes 2 --measure-every 0";
  evolve(small + " --pairs 1 --learning-rate 0 --generations 1 --out before");
  evolve(small + " --pairs 60 --sigma 0.3 --learning-rate 0.1 --generations 12 --out after");
  EXPECT_GT(
      advantage_of(load_network(folder / "after/best.net").network, load_network(folder / "before/best.net").network),
      0.1);
}

TEST_F(Es, HasALimitOfMinutesUnlessGenerationsAreGiven) {
  const auto minutes = [](const std::vector<std::string>& arguments) {
    return EvolveRequest::parse(arguments).new_settings({}).budget.minutes;
  };
  EXPECT_EQ(minutes({"--preset", "es", "--network", "paper", "--out", "a"}), 4.5);
  EXPECT_EQ(minutes({"--preset", "es", "--network", "paper", "--out", "a", "--generations", "9999"}), 0);
}

TEST_F(Es, KeepsTheSizeOfASmallerNetwork) {
  evolve(kTinyPaper + " --generations 1 --smallest-sub-board 8 --second-nodes 2 --third-nodes 1 --out small");
  evolve(kTinyEs + " --generations 1 --from small/best.net --out a");
  EXPECT_THAT(train("inspect a/best.net").out, HasSubstr("1-2-1-1"));
}

TEST_F(Es, IsAveragedInTheChampionAlone) {
  evolve(kTinyEs + " --generations 4 --averaging 0 --out plain");
  evolve(kTinyEs + " --generations 4 --averaging 1 --out mean");
  EXPECT_EQ(text("mean/games.pdn"), text("plain/games.pdn"));
  EXPECT_TRUE(load_network(folder / "mean/best.net").network != load_network(folder / "plain/best.net").network);
}

TEST_F(Es, TeachesNTuplesToBeatTheirFounderUnderAnotherSearch) {
  evolve("--preset es --depth 2 --pair-openings 8 --generations 3 --measure-every 0 --out a");
  EXPECT_GT(advantage_of(load_network(folder / "a/best.net").network, EsSettings().founder(Random(1))), 0.1);
}

TEST_F(Es, GoesOnFromARunWithItsParentAndItsPlaceInTheSchedule) {
  for (const std::string& tiny : {kTinyTuples, kTinyEs}) {
    run("rm -rf first second");
    evolve(tiny + " --generations 2 --out first");
    evolve("--from first --learning-rate 0 --generations 1 --measure-every 0 --out second");
    const auto parent_in = [&](const Path& name) {
      const Checkpoint checkpoint = load_checkpoint(folder / name / "checkpoint");
      return checkpoint.settings.members(checkpoint.population).front().network;
    };
    EXPECT_TRUE(parent_in("first") != load_network(folder / "first/best.net").network);
    EXPECT_TRUE(parent_in("second") == parent_in("first"));
    EXPECT_EQ(value_of("generations in all", load_network(folder / "second/champions/000001.net").origin), "3");
  }
}

TEST_F(Es, GoesOnFromANetworkWithItsWeightsAndItsPlaceInTheSchedule) {
  for (const std::string& tiny : {kTinyTuples, kTinyEs}) {
    run("rm -rf a b c still");
    evolve(tiny + " --learning-rate 0.01 --rate-decay 1 --generations 2 --out a");
    evolve("--from a/best.net --generations 1 --measure-every 0 --out b");
    evolve("--from b/champions/000001.net --generations 1 --measure-every 0 --out c");
    EXPECT_THAT(text("c/log.jsonl"), HasSubstr("\"learning_rate\":0.005"));  // That of the fourth generation.
    evolve("--from a/best.net --learning-rate 0 --averaging 0 --generations 1 --measure-every 0 --out still");
    EXPECT_TRUE(load_network(folder / "still/champions/000001.net").network ==
                load_network(folder / "a/best.net").network);
  }
}

TEST_F(Es, GoesOnFromANetworkOfAReleaseAsAPaperNetwork) {
  evolve("--generations 1 --out a --from " + source_path("tests/data/run-v1-es/best.net").string());
  EXPECT_THAT(text("a/settings.cfg"), testing::AllOf(HasSubstr("network = paper\n"), HasSubstr("sigma = 0.05\n")));
  EXPECT_THAT(text("a/log.jsonl"), HasSubstr("\"learning_rate\":0.02904"));  // 0.03 / sqrt(1 + 2 / 30)
}

TEST_F(Es, GoesOnFromARunWithOtherLayers) {
  evolve(kTinyEs + " --generations 1 --out all");
  evolve("--from all --layers output --averaging 0 --generations 1 --out output");
  const auto weights = [&](const char* file) {
    return std::get<PaperNetwork>(load_network(folder / file).network).weights;
  };
  const std::vector<float> before = weights("all/best.net"), after = weights("output/champions/000001.net");
  EXPECT_EQ(std::ranges::mismatch(before, after).in1 - before.begin(), PaperNetwork::kOutputStart);
}

TEST_F(Es, RefusesASourceThatItsGenomeCannotHold) {
  evolve(kTinyEs + " --generations 1 --out paper");
  train("new --preset es --out tuples.net");
  train("new --preset strong --out strong.net");
  NetworkFile changed = load_network(folder / "tuples.net");
  ++std::get<StrongNetwork>(changed.network).first[5];
  save_network(folder / "changed.net", changed);
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--from paper --network n-tuples", "is of --network paper"},
           {"--from tuples.net --network paper", "is of --network n-tuples"},
           {"--from paper/best.net --third-nodes 2", "more nodes than the options allow"},
           {"--from strong.net", "architecture"},
           {"--from changed.net", "another method has changed its weights"}}) {
    const ShellResult result = train("evolve --preset es --generations 1 --out no " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "no/checkpoint"));
  evolve(kTinyTuples + " --generations 1 --from tuples.net --out yes");
}

}  // namespace
}  // namespace damier
