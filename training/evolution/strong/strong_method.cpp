#include "training/evolution/strong/strong.hpp"

#include <algorithm>
#include <cmath>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/evaluator.hpp"
#include "engine/network/network_file.hpp"
#include "training/evolution/method/population.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/evolution/strong/training_data.hpp"

namespace damier {
namespace {

constexpr Scoring kUsualScoring{.win = 1, .draw = 0.5, .loss = 0};

// What a king adds to the lead, over what a man on its square adds.
double king_value_in(const Network& network, std::span<const TrainingSample> samples) {
  LeadEvaluator evaluator(network);
  double as_man = 0, as_king = 0;
  for (const TrainingSample& sample : samples.last(std::min<std::size_t>(samples.size(), 1000)))
    for (const Square square : sample.own - sample.kings) {
      const Squares piece(square);
      const double without = evaluator.lead({sample.own - piece, sample.other, sample.kings});
      as_man += evaluator.lead(sample.view()) - without;
      as_king += evaluator.lead({sample.own, sample.other, sample.kings | piece}) - without;
    }
  return as_man > 0 ? as_king / as_man : 1;
}

// Paths are kept absolute, so that the run can be resumed from any folder.
Path absolute_path_of(std::string_view flag, std::string_view word) {
  if (word.empty()) throw Error("--{} needs a path", flag);
  std::error_code unknown;
  const Path path = absolute(Path(word)), without_links = weakly_canonical(path, unknown);
  const Path& full = unknown ? path : without_links;
  return full.has_filename() ? full : full.parent_path();
}

void add_absolute_path(Fields& fields, const std::string& name, Path& value, const std::string& value_name,
                       const std::string& help) {
  const auto set = [&value, name](const std::string& word) { value = absolute_path_of(name, word); };
  fields.option(name, value_name, help, set, value.string());
}

// As in PATH, colons separate them.
void add_absolute_folders(Fields& fields, const std::string& name, std::vector<Path>& folders,
                          const std::string& help) {
  const auto set = [&folders, name](const std::string& text) {
    folders.clear();
    for (const std::string_view word : split(text, ':')) {
      folders.push_back(absolute_path_of(name, word));
      if (folders.back().string().find(':') != std::string::npos)
        throw Error("--{} cannot take {}, as its full path has a colon", name, folders.back().string());
    }
  };
  std::vector<std::string> words(folders.begin(), folders.end());
  fields.option(name, "DIR:...", help, set, join(words, ":"));
}

class StrongMethod final : public Method {
 public:
  StrongMethod(const RunContext& context, const StrongSettings& settings)
      : context_(context),
        settings_(settings),
        population_(context_),
        buffer_({context.folder}, settings_.max_positions, context.pool, settings_.replay_share),
        tables_({.folder = settings_.endgame_path, .cache_megabytes = 1024}),
        tuples_(settings_.tuples_path.empty() ? NTuples() : load_tuples(settings_.tuples_path)) {
    if (!settings_.endgame_path.empty()) require_table_folder(settings_.endgame_path);
    for (const Path& folder : settings_.more_positions) add_saved_samples(more_samples_, {folder}, context_.pool);
    const Random founders = context.random.fork("founders");
    population_.found([&](std::size_t place) {
      return StrongGenes{random_float_network(settings_.shape, founders.fork(place)), settings_.hyperparameters};
    });
  }

  void start_from(const Network& network) override {
    const auto& strong = std::get<StrongNetwork>(network);
    if (!can_widen(strong.shape, settings_.shape))
      throw UsageError("--from a network cannot change its --phases, or take nodes from its --sub-boards {}",
                       strong.shape.sub_board_text());
    population_.found([&](std::size_t /*place*/) { return heir_of(dequantise(strong)); });
  }

  // Founders that cannot hold the other run's networks stay, and learn from its positions.
  void start_from(std::string_view population, const Path& folder) override {
    ByteReader reader(population);
    const auto players = Players::read_players(reader);
    ReplayBuffer source({folder}, 0, context_.pool);
    source.read(reader);
    buffer_.inherit(source);
    if (!can_widen(players.front().genes.network.shape, settings_.shape)) return;
    population_.found([&](std::size_t place) { return heir_of(players[place % players.size()].genes.network); });
  }

  [[nodiscard]] std::string save() const override {
    ByteWriter writer;
    population_.write(writer);
    buffer_.write(writer);
    writer.write_all<float>(average_);
    return writer.bytes();
  }

  void restore(std::string_view population) override {
    ByteReader reader(population);
    population_.read(reader);
    buffer_.read(reader);
    average_.resize(reader.remaining() > 0 ? population_.parents().front().genes.network.weights.size() : 0);
    reader.read_all<float>(average_);
    if (!std::ranges::all_of(average_, [](float weight) { return std::isfinite(weight); }))
      throw Error("damaged: a weight is not a number");
    reader.expect_end();
  }

  GenerationRecord play_generation(int number) override {
    GenerationRecord record{.number = number};
    std::vector<TrainingSample> samples;
    std::optional<FloatNetwork> recombined;
    const auto play = [&](const std::vector<Players::Player>& field, const Random& random) {
      std::vector<PackedNetwork> networks;
      networks.reserve(field.size());
      for (const auto& player : field) {
        StrongNetwork network = quantise(player.genes.network);
        network.tuples = tuples_.tuples();
        networks.emplace_back(std::move(network), context_.kernel);
      }
      Tournament tournament = play_strong_tournament(networks, settings_, tables_, random, context_.pool, samples);
      if (settings_.recombination == Recombination::weighted)
        recombined = weighted_mean(field, tournament.points(kUsualScoring));
      return tournament;
    };
    std::vector<TrainingSample> gathered;
    const std::span<const TrainingSample> to_learn = samples_to_learn(gathered);
    const int threads = context_.pool.threads_for_each_of(context_.operators.offspring);
    const TupleEvaluator* const beside = settings_.backfitting == Backfitting::on ? &tuples_ : nullptr;
    const StrongGenes champion =
        population_.advance(record, {settings_, to_learn, context_.kernel, threads, beside}, kUsualScoring, play);
    // Without a table the games would not be those that the seed stands for.
    if (const std::vector<std::string> faults = tables_.take_faults(); !faults.empty()) throw Error(faults.front());
    buffer_.add(number, samples);
    if (recombined)
      for (Players::Player& survivor : population_.parents()) survivor.genes.network = *recombined;
    record.champion.network = quantise(averaged(recombined.value_or(champion.network), number));
    record.metrics = {{"king_value", king_value_in(record.champion.network, samples)},
                      {"learning_rate", champion.hyperparameters.learning_rate},
                      {"td_weight", champion.hyperparameters.mix.td_target},
                      {"result_weight", champion.hyperparameters.mix.result},
                      {"positions", static_cast<double>(buffer_.total())}};
    if (champion.error > 0) record.metrics.push_back({"loss", champion.error});
    return record;
  }

 private:
  using Players = Population<StrongBreeding>;

  // They are put in `room` if they are other than the buffer's.
  std::span<const TrainingSample> samples_to_learn(std::vector<TrainingSample>& room) const {
    std::span<const TrainingSample> samples = buffer_.samples();
    if (settings_.samples == 0) return samples;
    if (!more_samples_.empty()) {
      room.reserve(more_samples_.size() + samples.size());
      for (const auto part : {std::span(more_samples_), samples}) room.insert(room.end(), part.begin(), part.end());
      samples = room;
    }
    if (settings_.duplicates == Duplicates::skip) samples = room = without_duplicates(samples);
    return samples;
  }

  [[nodiscard]] StrongGenes heir_of(const FloatNetwork& network) const {
    return {widened(network, settings_.shape, context_.random.fork("new nodes")), settings_.hyperparameters};
  }

  // Of n players the best weighs n, the next n - 1, and the last 1: nobody's learning is thrown away.
  static FloatNetwork weighted_mean(const std::vector<Players::Player>& field, const std::vector<double>& points) {
    FloatNetwork mean = field.front().genes.network;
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
  FloatNetwork averaged(FloatNetwork latest, int generation) {
    if (context_.averaging == 0) return latest;
    average_.resize(latest.weights.size());
    evolution::add_to_average(average_, latest.weights, std::max(1, generation - 1), context_.averaging);
    return {latest.shape, average_};
  }

  RunContext context_;
  StrongSettings settings_;
  Players population_;
  std::vector<float> average_;  // Empty in a run without --averaging.
  ReplayBuffer buffer_;
  std::vector<TrainingSample> more_samples_;
  EndgameTables tables_;
  TupleEvaluator tuples_;
};

}  // namespace

std::unique_ptr<Method> strong_method(const RunContext& context, const StrongSettings& settings) {
  return std::make_unique<StrongMethod>(context, settings);
}

std::vector<Member> strong_members(std::string_view population) {
  ByteReader reader(population);
  std::vector<Member> members;
  for (const auto& player : Population<StrongBreeding>::read_players(reader))
    members.push_back({player.lineage.id, quantise(player.genes.network)});
  return members;
}

NTuples load_tuples(const Path& path) {
  Network network = load_network(path).network;
  auto* const strong = std::get_if<StrongNetwork>(&network);
  if (strong == nullptr || strong->tuples.weights.empty())
    throw Error("{}: the network has no n-tuples; damier-train n-tuples adds them", path.string());
  return std::move(strong->tuples);
}

void add_strong_samples(std::vector<TrainingSample>& samples, std::string_view population, const Path& folder) {
  ByteReader reader(population);
  (void)Population<StrongBreeding>::read_players(reader);
  const WorkerPool alone(1);
  ReplayBuffer buffer({folder}, 0, alone);
  buffer.read(reader);
  samples.insert(samples.end(), buffer.samples().begin(), buffer.samples().end());
}

void StrongSettings::add_shape_fields(Fields& fields) {
  fields.option(
      "sub-boards", "SIZE:NODES,...", "the first layer's nodes for each sub-board of a size",
      [this](const std::string& text) { shape.read_sub_boards(text); }, shape.sub_board_text());
  fields.integer("phases", shape.phases, 1, StrongShape::kMaxPhases,
                 "stretches of the game with later layers of their own");
}

void StrongSettings::add_fields(Fields& fields) {
  add_shape_fields(fields);
  fields.choice("recombination", recombination, {"none", "weighted"},
                "a survivor keeps its own weights, or takes the mean of all players', the better ones weighing more");
  fields.integer("games", games, 2, 1'000'000, "the games of a tournament, rounded up to give every player as many");
  fields.integer("nodes", nodes, 1, 10'000'000, "a search begins no new depth after this many nodes");
  fields.real("played-out", played_out, 0, 1, "the share of games that go on after their result is plain");
  fields.integer("winning-lead", winning_lead, 1, kMaxEvaluation, "the score at which a win is plain; 100 is a man");
  fields.real("exploration", exploration, 0, 1, "the chance that a player tries a move other than its best");
  fields.integer("min-opening-plies", min_opening_plies, 0, kMaxPliesAtRandom,
                 "the fewest random plies that open a game");
  add_absolute_path(fields, "endgame-path", endgame_path, "DIR",
                    "a folder of tables for the games, beside the built-in ones");
  add_absolute_path(fields, "n-tuples", tuples_path, "FILE.net",
                    "in the games, the players add this network's n-tuples to their layers");
  fields.choice("backfitting", backfitting, {"off", "on"}, "the layers learn only what those n-tuples leave");
  fields.integer("samples", samples, 0, 1'000'000'000, "the positions that a child learns from; 0 for evolution alone");
  fields.integer("max-positions", max_positions, 1000, 1'000'000'000,
                 "the size of the replay buffer, at 16 bytes a position");
  fields.real("replay-share", replay_share, 0, 1, "the newest share of the run's positions that the buffer keeps");
  add_absolute_folders(fields, "more-positions", more_positions,
                       "children also learn from the positions of these runs, which are not copied");
  fields.choice("duplicates", duplicates, {"keep", "skip"},
                "children learn from every sample of a position, or only from the newest");
  fields.choice("optimiser", hyperparameters.optimiser, {"adam", "muon"},
                "Muon needs fewer samples, but its steps are slow and want a large --batch-size");
  fields.integer("batch-size", hyperparameters.batch_size, 1, 1 << 17, "the positions of one step of learning");
  fields.real("learning-rate", hyperparameters.learning_rate, 1e-6, 0.1, "the founders' rate of learning");
  fields.real("td-weight", hyperparameters.mix.td_target, 0, 1,
              "the founders' weight, in a label, of the TD(lambda) target");
  fields.real("result-weight", hyperparameters.mix.result, 0, 1,
              "the founders' weight, in a label, of the game's result");
  fields.real("hyperparameter-step", hyperparameter_step, 0, 2, "how much those three change from parent to child");
  fields.real("sparsity", hyperparameters.sparsity, 0, 1,
              "the penalty on active first nodes, which cost the engine time");
  fields.real("weight-step", weight_step, 0, 1,
              "the size of the random changes to a child's weights, before it learns");
}

}  // namespace damier
