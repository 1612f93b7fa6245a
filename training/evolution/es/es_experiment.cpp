#include "training/evolution/es/es_experiment.hpp"

#include <algorithm>

#include "training/evolution/es/es_state.hpp"
#include "training/evolution/es/mirrored_sampling.hpp"
#include "training/evolution/paper/paper_games.hpp"
#include "training/games/root_mean_square.hpp"

namespace damier {
namespace {

// Each generation has one new parent.
PlayerId parent_after(int generation) { return PlayerId{static_cast<std::uint64_t>(generation) + 1}; }

struct PairResult {
  float advantage = 0;
  GameCounts counts;

  void write(ByteWriter& writer) const {
    writer.write(advantage);
    counts.write(writer);
  }
  static PairResult read(ByteReader& reader) { return {reader.read<float>(), GameCounts::read(reader)}; }
};

// The mirrored children of one generation. Each pair's mutation and games follow from its number.
class Children {
 public:
  Children(const EsState& state, const NoiseTable& table, const RunContext& context, const Random& random)
      : state_(state), table_(table), context_(context), rules_(context.settings.paper.rules()), random_(random) {
    for (const GeneRange& range : state.genome.ranges())
      sigmas_.push_back(static_cast<float>(context.settings.es.sigma) * range.scale);
  }

  [[nodiscard]] std::span<const float> noise(std::size_t pair) const { return table_.draw(random_.fork(pair)); }

  [[nodiscard]] PairResult result(std::size_t pair) const {
    PairResult result;
    for (const auto& [as_black, as_white] : play(pair)) {
      const double weight = context_.settings.paper.scoring.material_weight;
      result.advantage += static_cast<float>(value_for_black(as_black, weight) - value_for_black(as_white, weight));
      result.counts.add(as_black);
      result.counts.add(as_white);
    }
    return result;
  }

  // There are too many games to keep, so the first few are played again.
  [[nodiscard]] std::vector<NamedGame> samples() const {
    const Settings& settings = context_.settings;
    std::vector<NamedGame> samples;
    for (int pair = 0; pair < settings.es.pairs && std::ssize(samples) < settings.sample_games; ++pair) {
      const std::string plus = fmt::format("Child {}+", pair + 1), minus = fmt::format("Child {}-", pair + 1);
      for (const GamePair& games : play(pair))
        samples.insert(samples.end(), {{plus, minus, games.as_black}, {minus, plus, games.as_white}});
    }
    return samples;
  }

 private:
  // As the child that adds the mutation sees them.
  [[nodiscard]] std::vector<GamePair> play(std::size_t pair) const {
    const auto child = [&](float sign) {
      return PackedNetwork(state_.genome.network(mutated(state_.parent, sigmas_, noise(pair), sign)), context_.kernel);
    };
    const PackedNetwork plus_network = child(1), minus_network = child(-1);
    std::vector<GamePair> games;
    for (int opening = 0; opening < context_.settings.es.pair_openings; ++opening) {
      const GameSetup setup = draw_setup(context_.settings.paper, random_.fork(pair).fork(opening));
      const MoveChooser plus = paper_player(plus_network, setup.horizon),
                        minus = paper_player(minus_network, setup.horizon);
      games.push_back({play_game(setup.opening, plus, minus, rules_), play_game(setup.opening, minus, plus, rules_)});
    }
    return games;
  }

  const EsState& state_;
  const NoiseTable& table_;
  const RunContext& context_;
  GameRules rules_;
  Random random_;
  std::vector<float> sigmas_;
};

double king_value_of(const Network& network) {
  if (const auto* const paper = std::get_if<PaperNetwork>(&network)) return paper->king_value;
  return static_cast<double>(std::get<StrongNetwork>(network).phases.front().king_value) / StrongNetwork::kLeadUnit;
}

class EsExperiment final : public Experiment {
 public:
  explicit EsExperiment(const RunContext& context)
      : context_(context),
        state_(random_network(context.settings, Random(context.settings.seed).fork("founders")), context.settings) {}

  void found_on(const NetworkFile& file) override {
    if (const std::string architecture = architecture_of(file.network);
        architecture != architecture_of(state_.champion()))
      throw UsageError(
          "--from gives a network of the kind '{}', which --network, --sub-boards and --phases cannot change",
          architecture);
    state_ = EsState(file.network, context_.settings);
  }
  void found_on(std::string_view population, const Path& /*folder*/) override {
    found_on({EsState::champion_in(population)});
  }

  [[nodiscard]] std::string save() const override { return state_.encode(); }
  void restore(std::string_view population) override { state_ = EsState::decode(population, context_.settings); }

  GenerationRecord play_generation(int number) override {
    const Settings& settings = context_.settings;
    const Random run(settings.seed);
    if (!table_) table_.emplace(state_.parent.size(), run.fork("noise"));
    const Children children(state_, *table_, context_, run.fork(number));

    GenerationRecord record{.number = number, .samples = children.samples()};
    std::vector<MirroredResult> results;
    for (const PairResult& result :
         context_.pool(settings.es.pairs, [&](std::size_t pair) { return children.result(pair); })) {
      results.push_back({children.noise(results.size()), result.advantage});
      record.counts.add(result.counts);
    }
    state_.advance(search_gradient(results), settings);

    record.champion.network = state_.champion();
    const Lineage lineage{.id = parent_after(number), .parent = parent_after(number - 1), .born = number};
    record.standings = {{.lineage = lineage, .survives = true}};
    record.figures = {{"king_value", king_value_of(record.champion.network)},
                      {"weight_rms", root_mean_square(state_.average)},
                      {"sigma", settings.es.sigma},
                      {"learning_rate", settings.es.rate_in(number)}};
    return record;
  }

 private:
  RunContext context_;
  EsState state_;
  std::optional<NoiseTable> table_;  // Made once the genes are known.
};

}  // namespace

std::unique_ptr<Experiment> es_experiment(const RunContext& context) { return std::make_unique<EsExperiment>(context); }

std::vector<Member> es_members(const Settings& settings, std::string_view population) {
  const EsState state = EsState::decode(population, settings);
  return {{parent_after(state.generation), state.genome.network(state.parent)}};
}

}  // namespace damier
