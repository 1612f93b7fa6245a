#include "training/evolution/strong/strong_experiment.hpp"

#include <algorithm>
#include <cmath>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/evaluator.hpp"
#include "training/evolution/method/population.hpp"
#include "training/evolution/operators/averaging.hpp"
#include "training/evolution/strong/replay_buffer.hpp"
#include "training/evolution/strong/strong_breeding.hpp"
#include "training/evolution/strong/strong_games.hpp"

namespace damier {
namespace {

constexpr Scoring kUsualScoring{.win = 1, .draw = 0.5, .loss = 0};

// What a king adds to the lead, over what a man on its square adds.
double king_value_in(const Network& network, std::span<const TrainingSample> lessons) {
  LeadEvaluator judge(network);
  double as_man = 0, as_king = 0;
  for (const TrainingSample& lesson : lessons.last(std::min<std::size_t>(lessons.size(), 1000)))
    for (const Square square : lesson.own - lesson.kings) {
      const Squares piece(square);
      const double without = judge.lead({lesson.own - piece, lesson.other, lesson.kings});
      as_man += judge.lead(lesson.view()) - without;
      as_king += judge.lead({lesson.own, lesson.other, lesson.kings | piece}) - without;
    }
  return as_man > 0 ? as_king / as_man : 1;
}

class StrongExperiment final : public Experiment {
 public:
  explicit StrongExperiment(const RunContext& context)
      : context_(context),
        population_(context.settings.operators, Random(context.settings.seed)),
        store_({context.folder}, strong().max_positions, context.pool),
        tables_({.folder = strong().endgame_path, .cache_megabytes = 1024}) {
    if (!strong().endgame_path.empty()) require_table_folder(strong().endgame_path);
    const Random founders = Random(context.settings.seed).fork("founders");
    population_.found([&](std::size_t place) {
      return StrongGenes{random_real_network(strong().shape, founders.fork(place)), strong().habits};
    });
  }

  void found_on(const NetworkFile& file) override {
    const auto& network = std::get<StrongNetwork>(file.network);
    if (network.shape != strong().shape)
      throw UsageError("--from a network cannot change its --sub-boards or --phases");
    population_.found([&](std::size_t /*place*/) { return StrongGenes{in_reals(network), strong().habits}; });
  }

  // Founders of another shape stay, and learn from the other run's positions.
  void found_on(std::string_view population, const Path& folder) override {
    ByteReader reader(population);
    const auto players = Players::read_players(reader);
    ReplayBuffer source({folder}, 0, context_.pool);
    source.read(reader);
    store_.inherit(source);
    if (players.front().genes.network.shape != strong().shape) return;
    population_.found([&](std::size_t place) {
      return StrongGenes{players[place % players.size()].genes.network, strong().habits};
    });
  }

  [[nodiscard]] std::string save() const override {
    ByteWriter writer;
    population_.write(writer);
    store_.write(writer);
    writer.write_all<float>(average_);
    return writer.bytes();
  }

  void restore(std::string_view population) override {
    ByteReader reader(population);
    population_.read(reader);
    store_.read(reader);
    average_.resize(reader.remaining() > 0 ? population_.parents().front().genes.network.weights.size() : 0);
    reader.read_all<float>(average_);
    if (!std::ranges::all_of(average_, [](float weight) { return std::isfinite(weight); }))
      throw Error("damaged: a weight is not a number");
    reader.expect_end();
  }

  GenerationRecord play_generation(int number) override {
    GenerationRecord record{.number = number};
    std::vector<TrainingSample> lessons;
    std::optional<RealNetwork> recombined;
    const auto play = [&](const std::vector<Players::Player>& field, const Random& random) {
      std::vector<PackedNetwork> networks;
      networks.reserve(field.size());
      for (const auto& player : field) networks.emplace_back(in_integers(player.genes.network), context_.kernel);
      Tournament tournament = play_strong_tournament(networks, strong(), tables_, random, context_.pool, lessons);
      if (strong().recombination == Recombination::weighted)
        recombined = weighted_mean(field, tournament.points(kUsualScoring));
      return tournament;
    };
    const StrongGenes champion =
        population_.advance(record, {strong(), store_.lessons(), context_.kernel}, kUsualScoring, context_.pool, play);
    // Without a table the games would not be those that the seed stands for.
    if (const std::vector<std::string> faults = tables_.take_faults(); !faults.empty()) throw Error(faults.front());
    store_.add(number, lessons);
    if (recombined)
      for (Players::Player& survivor : population_.parents()) survivor.genes.network = *recombined;
    record.champion.network = in_integers(averaged(recombined.value_or(champion.network), number));
    record.figures = {{"king_value", king_value_in(record.champion.network, lessons)},
                      {"learning_rate", champion.habits.learning_rate},
                      {"outlook_weight", champion.habits.mix.outlook},
                      {"result_weight", champion.habits.mix.result},
                      {"positions", static_cast<double>(store_.total())}};
    if (champion.error > 0) record.figures.push_back({"loss", champion.error});
    return record;
  }

 private:
  using Players = Population<StrongBreeding>;

  [[nodiscard]] const StrongSettings& strong() const { return context_.settings.strong; }

  // Of n players the best weighs n, the next n - 1, and the last 1: nobody's learning is thrown away.
  static RealNetwork weighted_mean(const std::vector<Players::Player>& field, const std::vector<double>& points) {
    RealNetwork mean = field.front().genes.network;
    std::ranges::fill(mean.weights, 0.0F);
    auto rank = static_cast<float>(field.size());
    const float sum_of_ranks = rank * (rank + 1) / 2;
    for (const std::size_t player : evolution::ranking(points)) {
      const float share = rank-- / sum_of_ranks;
      const std::vector<float>& weights = field[player].genes.network.weights;
      for (std::size_t place = 0; place < weights.size(); ++place) mean.weights[place] += share * weights[place];
    }
    return mean;
  }

  // The first generation's players are founders who have learned nothing, so the average begins with the second's.
  RealNetwork averaged(RealNetwork latest, int generation) {
    if (context_.settings.averaging == 0) return latest;
    average_.resize(latest.weights.size());
    evolution::add_to_average(average_, latest.weights, std::max(1, generation - 1), context_.settings.averaging);
    return {latest.shape, average_};
  }

  RunContext context_;
  Players population_;
  std::vector<float> average_;  // Empty in a run without --averaging.
  ReplayBuffer store_;
  EndgameTables tables_;
};

}  // namespace

std::unique_ptr<Experiment> strong_experiment(const RunContext& context) {
  return std::make_unique<StrongExperiment>(context);
}

std::vector<Member> strong_members(const Settings& /*settings*/, std::string_view population) {
  ByteReader reader(population);
  std::vector<Member> members;
  for (const auto& player : Population<StrongBreeding>::read_players(reader))
    members.push_back({player.lineage.id, in_integers(player.genes.network)});
  return members;
}

}  // namespace damier
