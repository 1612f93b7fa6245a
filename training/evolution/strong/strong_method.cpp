#include "training/evolution/strong/strong.hpp"

#include <algorithm>
#include <cmath>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/evaluator.hpp"
#include "training/evolution/strong/schedule.hpp"
#include "training/evolution/strong/state.hpp"
#include "training/games/input_checksum.hpp"

namespace damier {
namespace {

// Of a generation's games. The champion plays the rest against itself, which is the cheaper way to positions.
constexpr double kShareOfTournament = 0.2;
constexpr double kShareOfGating = 0.01;
// How often a position is learned in all, by the layers and by the n-tuples.
constexpr double kLayerPasses = 7, kTuplePasses = 2.5;
// The champion is an average over about this share of the experience.
constexpr double kAveraging = 0.15;
// The n-tuples forget this many times as fast as positions come.
constexpr double kForgetting = 1.3;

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

// One child takes the whole of a random mutation, and the other its opposite.
Hyperparameters mutated(const Hyperparameters& parent, Random mutation, double share) {
  const auto factor = [&](double step) { return std::exp(share * step * mutation.normal()); };
  return {std::clamp(parent.rate_factor * factor(0.25), 0.5, 2.0),
          {std::clamp(parent.mix.td_target * factor(0.1), 0.1, 1.0),
           std::clamp(parent.mix.result * factor(0.25), 0.005, 0.5)}};
}

class StrongMethod final : public Method {
 public:
  StrongMethod(const RunContext& context, const StrongSettings& settings)
      : context_(context),
        settings_(settings),
        tables_({.folder = settings_.endgame_path, .cache_megabytes = 1024}),
        buffer_(context.folder, settings_.max_positions, context.pool),
        state_(
            StrongState::of(dequantise(std::get<StrongNetwork>(settings.founder(context.random.fork("founders")))))) {
    if (!settings_.endgame_path.empty()) require_table_folder(settings_.endgame_path);
  }

  void start_from(const NetworkFile& source) override { inherit(StrongState::of(source)); }

  void start_from(std::string_view population, const Path& folder) override {
    StrongState source = StrongState::decode(population);
    if (source.positions.folder.empty()) source.positions.folder = absolute(folder).string();
    inherit(std::move(source));
  }

  [[nodiscard]] std::string save() const override { return state_.encode(); }

  void restore(std::string_view population) override {
    state_ = StrongState::decode(population);
    const std::uint64_t tables = input_checksum(settings_.endgame_path).value_or(0);
    if (const std::uint64_t had = std::exchange(state_.tables, tables); had != 0 && had != tables)
      throw Error("the run played with other tables than {} now has; start a new run --from it instead",
                  settings_.endgame_path.string());
    buffer_.open(state_.positions, stage_at(state_.experience).window);
  }

  GenerationRecord play_generation(int number) override {
    const Random random = context_.random.fork(number);
    const Stage stage = stage_at(state_.experience);
    const int games = games_at(state_.experience, state_.experience - state_.inherited, settings_.games);
    const auto tournament_games = static_cast<int>(std::ceil(kShareOfTournament * games));
    TrainingGames played{tables_, context_.pool, stage.games};
    GenerationRecord record{.number = number};

    grow_to(stage, random.fork("new nodes"));
    const NTuples tuples = state_.tuples.quantised();
    const std::vector<LayerLearner> children = teach_children(stage, random);
    const Tournament tournament =
        played.play(std::array{packed(children[0].network, tuples), packed(children[1].network, tuples)},
                    tournament_games, random.fork("tournament"), 2 * context_.sample_games);
    select(children, tournament, record, random);
    played.play(std::array{packed(state_.average, tuples)}, games - tournament_games, random.fork("self-play"));
    // Without a table the games would not be those that the seed stands for.
    if (const std::vector<std::string> faults = tables_.take_faults(); !faults.empty()) throw Error(faults.front());
    remember(played.samples, record);
    teach_tuples(random.fork("n-tuples"));

    record.counts = played.counts;
    record.champion = state_.champion();
    record.gating = {static_cast<int>(std::ceil(kShareOfGating * games / 2)), 3 * stage.games.nodes};
    record.metrics = {{"king_value", king_value_in(record.champion.network, played.samples)},
                      {"learning_rate", descent_for(state_.hyperparameters, stage).learning_rate},
                      {"td_weight", state_.hyperparameters.mix.td_target},
                      {"result_weight", state_.hyperparameters.mix.result},
                      {"positions", static_cast<double>(state_.experience)},
                      {"nodes", static_cast<double>(stage.games.nodes)}};
    if (parent().error > 0) record.metrics.push_back({"loss", parent().error});
    return record;
  }

 private:
  [[nodiscard]] LayerLearner& parent() { return state_.parents.front().layers; }

  [[nodiscard]] PackedNetwork packed(const FloatNetwork& layers, const NTuples& tuples) const {
    return PackedNetwork(quantise(layers, tuples), context_.kernel);
  }

  void inherit(StrongState source) {
    const StrongShape& had = source.average.shape;
    if (!can_widen(had, settings_.chosen(had)))
      throw UsageError(
          "--from can only multiply a network's --phases {}, and cannot take nodes from its --sub-boards {}",
          had.phases, had.sub_board_text());
    state_ = std::move(source);
    state_.parents.resize(1);
    state_.parents.front().lineage = {.id = PlayerId{state_.last_player = 1}};
    state_.inherited = state_.experience;
    state_.tables = 0;
    widen_layers(settings_.chosen(state_.average.shape), context_.random.fork("new nodes"));
  }

  void widen_layers(const StrongShape& shape, const Random& random) {
    if (shape == state_.average.shape || !can_widen(state_.average.shape, shape)) return;
    parent() = {widened(parent().network, shape, random)};
    state_.average = widened(state_.average, shape, random);
  }

  // Growing changes no score. A network that is larger than its stage, or of another shape, stays as it is.
  void grow_to(const Stage& stage, const Random& random) {
    const int phases = state_.average.shape.phases;
    widen_layers(
        settings_.chosen({stage.shape.nodes_by_size, stage.shape.phases % phases == 0 ? stage.shape.phases : phases}),
        random);
    if (state_.tuples.shape().sub_boards.empty()) state_.tuples = TupleLearner({stage.tuples}, 0);
    if (state_.tuples.shape().sub_boards == stage.tuples.sub_boards) state_.tuples.widen(stage.tuples.index_bits);
  }

  // A network that came without its positions would forget them over the few that it has, so it learns slowly at first.
  [[nodiscard]] Descent descent_for(const Hyperparameters& hyperparameters, const Stage& stage) const {
    const std::uint64_t wanted = std::min<std::uint64_t>(stage.window, settings_.max_positions / 2);
    const double filled = static_cast<double>(buffer_.size() + 1) / static_cast<double>(wanted + 1);
    Descent descent = stage.descent;
    descent.learning_rate *= hyperparameters.rate_factor * std::min(filled, 1.0);
    return descent;
  }

  [[nodiscard]] double newest_positions() const {
    return state_.positions.sizes.empty() ? 0 : static_cast<double>(state_.positions.sizes.back());
  }
  [[nodiscard]] double newest_share() const {
    return newest_positions() / std::max(static_cast<double>(state_.experience), 1.0);
  }

  [[nodiscard]] std::vector<LayerLearner> teach_children(const Stage& stage, const Random& random) {
    return context_.pool(2, [&](std::size_t child) {
      const Hyperparameters own = mutated(state_.hyperparameters, random.fork("mutation"), child == 0 ? 1 : -1);
      LayerLearner layers = parent();
      layers.learn({buffer_, static_cast<std::size_t>(kLayerPasses / 2 * newest_positions()), descent_for(own, stage),
                    own.mix, context_.kernel, context_.pool.threads_for_each_of(2)},
                   random.fork("learning").fork(child));
      return layers;
    });
  }

  // The surer the tournament is of its winner, the further the hyperparameters go its way, and the more its weights
  // count in the next parent. The loser's count too, as it learned from other samples.
  void select(const std::vector<LayerLearner>& children, const Tournament& tournament, GenerationRecord& record,
              const Random& random) {
    constexpr double kShareOfMutation = 0.25, kMaxExtraWeight = 0.2;
    Tally first;
    for (std::size_t game = 0; game < tournament.games.size(); game += 2)
      first.add_pair(tournament.games[game].result, tournament.games[game + 1].result);
    const double evidence = 2 * likelihood_of_superiority(first) - 1;
    state_.hyperparameters = mutated(state_.hyperparameters, random.fork("mutation"), kShareOfMutation * evidence);

    const std::array outcomes{first, first.reversed()};
    const std::size_t winner = evidence >= 0 ? 0 : 1;
    for (const std::size_t child : {winner, 1 - winner})
      record.standings.push_back({child,
                                  {.id = PlayerId{state_.last_player + 1 + child},
                                   .parent = state_.parents.front().lineage.id,
                                   .born = record.number},
                                  outcomes[child].points(),
                                  outcomes[child],
                                  child == winner});
    state_.last_player += 2;
    const auto whole =
        static_cast<std::ptrdiff_t>(std::min<std::size_t>(2 * context_.sample_games, tournament.games.size()));
    record.add_games({2, tournament.pairings, {tournament.games.begin(), tournament.games.begin() + whole}});

    state_.parents = {{record.standings.front().lineage, children[0]}};
    parent().blend(children[1], static_cast<float>(0.5 - kMaxExtraWeight * evidence));
    blend(state_.average.weights, parent().network.weights,
          static_cast<float>(std::min(1.0, newest_share() / kAveraging)));
  }

  void remember(std::vector<TrainingSample>& samples, GenerationRecord& record) {
    remove_duplicates(samples);
    state_.experience += samples.size();
    if (const std::uint64_t dropped = buffer_.add(samples, stage_at(state_.experience).window); dropped > 0)
      record.notes.push_back(
          fmt::format("Generation {} drops the oldest {} positions, as the run keeps {} (--max-positions).",
                      record.number, dropped, settings_.max_positions));
    state_.positions = buffer_.files();
  }

  void teach_tuples(const Random& random) {
    state_.tuples.forget(std::min(1.0, kForgetting * newest_share()));
    state_.tuples.learn(packed(state_.average, {}), buffer_,
                        static_cast<std::size_t>(kTuplePasses * newest_positions()), state_.hyperparameters.mix, random,
                        context_.pool.threads_for_each_of(1));
  }

  RunContext context_;
  StrongSettings settings_;
  EndgameTables tables_;
  ReplayBuffer buffer_;
  StrongState state_;
};

}  // namespace

std::unique_ptr<Method> StrongSettings::make_method(const RunContext& context) const {
  return std::make_unique<StrongMethod>(context, *this);
}

}  // namespace damier
