#include "training/evolution/es/es.hpp"

#include <algorithm>

#include "training/evolution/es/strategy.hpp"
#include "training/evolution/es/tuple_weights.hpp"

namespace damier {
namespace {

// Each generation has one new parent.
PlayerId parent_after(int generation) { return PlayerId{static_cast<std::uint64_t>(generation) + 1}; }

struct PairResult {
  float advantage = 0;
  GameCounts counts;

  static auto stored(auto& it) { return std::tie(it.advantage, it.counts); }
};

// All that the strategy carries from one generation to the next.
struct EsState {
  std::unique_ptr<const Genome> genome;
  int generation = 0;  // With those of the runs that made the founder. The schedule goes by it.
  std::vector<float> parent = genome->founders_genes, average = parent;
};

EsState state_of(const Network& founder, int generation, const EsSettings& es) {
  if (generation < 0) throw Error("damaged: its generation is {}", generation);
  const auto* const paper = std::get_if<PaperNetwork>(&founder);
  if ((paper != nullptr) != (es.network == NetworkKind::paper))
    throw UsageError("--network {} cannot hold a network of the architecture {}", name_of(es.network),
                     in_quotes(architecture_of(founder)));
  return {paper != nullptr ? paper_genome(*paper, es) : tuple_genome(std::get<StrongNetwork>(founder), es), generation};
}

EsState read_state(std::string_view population, const EsSettings& es) {
  ByteReader reader(population);
  const Network founder = decode_network(reader.read_text()).network;
  EsState state = state_of(founder, reader.read<int>(), es);
  reader.read_finite(state.parent);
  reader.read_finite(state.average);
  reader.expect_end();
  return state;
}

// In the origin of a champion whose run went on from another of this preset.
constexpr std::string_view kAllGenerations = "generations in all";

// How far along its schedule this preset has brought a network.
int generations_behind(const NetworkFile& file) {
  constexpr std::int64_t kMaxGenerations = 100'000'000;
  const auto is_of_es = [](const KeyValue& fact) { return fact.value.starts_with("damier-train evolve --preset es "); };
  if (std::ranges::none_of(file.origin, is_of_es)) return 0;
  const std::string_view all = value_of(kAllGenerations, file.origin);
  return static_cast<int>(parse_integer("the generation of --from",
                                        all.empty() ? value_of("generation", file.origin) : all, 0, kMaxGenerations));
}

// In men. With n-tuples it is that of the middle of the game.
double king_value_of(const Network& network) {
  if (const auto* const paper = std::get_if<PaperNetwork>(&network)) return paper->king_value;
  const StrongNetwork::Phase& phase = std::get<StrongNetwork>(network).phases[TupleWeights::kPhases / 2];
  return static_cast<double>(phase.king_value) / StrongNetwork::kLeadUnit;
}

class EsMethod final : public Method {
 public:
  EsMethod(const RunContext& context, const EsSettings& es)
      : context_(context), es_(es), state_(state_of(es.founder(context.random.fork("founders")), 0, es)) {}

  void start_from(const NetworkFile& source) override { start_at(source.network, generations_behind(source)); }

  // Only a paper network can have other genes under other settings, and its stored founder is its champion.
  void start_from(std::string_view population, const Path& /*folder*/) override {
    ByteReader reader(population);
    const Network founder = decode_network(reader.read_text()).network;
    start_at(founder, reader.read<int>());
    if (reader.remaining() != 2 * state_.parent.size() * sizeof(float)) return;
    EsState whole = read_state(population, es_);
    if (whole.genome->founder_for(whole.average) == founder) state_ = std::move(whole);
  }

  [[nodiscard]] std::string save() const override {
    ByteWriter writer;
    writer.write(encode_network({state_.genome->founder_for(state_.average)}));
    writer.write(state_.generation);
    writer.write_all<float>(state_.parent);
    writer.write_all<float>(state_.average);
    return writer.bytes();
  }
  void restore(std::string_view population) override { state_ = read_state(population, es_); }

  GenerationRecord play_generation(int number) override {
    if (!table_) table_.emplace(state_.parent.size(), context_.random.fork("noise"));
    const int generation = ++state_.generation;
    const EsStage stage = es_.stage_in(generation);
    GenerationRecord record{.number = number};
    for (int step = 1; step <= stage.steps; ++step) take_step((generation - 1) * stage.steps + step, stage, record);

    record.champion.network = state_.genome->network(state_.average);
    if (generation != number)
      record.champion.origin.push_back({std::string(kAllGenerations), fmt::format("{}", generation)});
    const Lineage lineage{.id = parent_after(generation), .parent = parent_after(generation - 1), .born = number};
    record.standings = {{.lineage = lineage, .survives = true}};
    constexpr int kGamesForAGatingPair = 2000;
    record.gating = {.pairs = 1 + static_cast<int>(record.counts.games() / kGamesForAGatingPair),
                     .is_binding = es_.network == NetworkKind::n_tuples};
    record.metrics = {{"king_value", king_value_of(record.champion.network)},
                      {"weight_rms", root_mean_square(state_.average)},
                      {"sigma", es_.sigma},
                      {"learning_rate", stage.learning_rate}};
    return record;
  }

 private:
  void start_at(const Network& network, int generation) {
    state_ = state_of(network, generation, es_);
    if (state_.genome->network(state_.parent) != network)
      throw UsageError(
          "--from gives a network with more nodes than the options allow, or with a king's value outside them");
  }

  // The mutation of a pair of mirrored children and their openings follow from `random`. `see` gets the two games of
  // each opening, as the child that adds the mutation had Black and White.
  template <typename See>
  void play_pair(const Random& random, int openings, const EsStage& stage, See see) const {
    const Genome& genome = *state_.genome;
    const auto child = [&](double sigma) {
      return genome.child(moved(state_.parent, genome.ranges, table_->draw(random), sigma), context_.kernel);
    };
    const Genome::Child plus_child = child(es_.sigma), minus_child = child(-es_.sigma);
    for (int opening = 0; opening < openings; ++opening) {
      GameSetup setup = genome.draw_game(random.fork(opening));
      setup.horizon.depth += stage.extra_plies;
      const MoveChooser plus = plus_child(setup.horizon), minus = minus_child(setup.horizon);
      const PlayedGame as_black = play_game(setup.opening, plus, minus, genome.rules);
      see(as_black, play_game(setup.opening, minus, plus, genome.rules));
    }
  }

  // There are too many games to keep, so the first few are played again.
  [[nodiscard]] std::vector<NamedGame> samples_of(const Random& step, const EsStage& stage) const {
    std::vector<NamedGame> samples;
    for (int pair = 0; pair < es_.pairs && std::ssize(samples) < context_.sample_games; ++pair) {
      const std::string plus = fmt::format("Child {}+", pair + 1), minus = fmt::format("Child {}-", pair + 1);
      const auto keep = [&](const PlayedGame& as_black, const PlayedGame& as_white) {
        samples.insert(samples.end(), {{plus, minus, as_black}, {minus, plus, as_white}});
      };
      play_pair(step.fork(pair), std::min(es_.pair_openings, context_.sample_games), stage, keep);
    }
    return samples;
  }

  // The parent moves along the search gradient, and the average follows. Steps are numbered from 1.
  void take_step(int step, const EsStage& stage, GenerationRecord& record) {
    const Random random = context_.random.fork(step);
    if (record.samples.empty()) record.samples = samples_of(random, stage);
    const auto judge_pair = [&](std::size_t pair) {
      const double weight = es_.paper.scoring.material_weight;
      PairResult result;
      play_pair(random.fork(pair), es_.pair_openings, stage,
                [&](const PlayedGame& as_black, const PlayedGame& as_white) {
                  result.advantage +=
                      static_cast<float>(value_for_black(as_black, weight) - value_for_black(as_white, weight));
                  result.counts.add(as_black);
                  result.counts.add(as_white);
                });
      return result;
    };
    std::vector<MirroredResult> results;
    for (const PairResult& result : context_.pool(stage.pairs, judge_pair)) {
      results.push_back({table_->draw(random.fork(results.size())), result.advantage});
      record.counts.add(result.counts);
    }
    const Genome& genome = *state_.genome;
    state_.parent = genome.clamped(moved(state_.parent, genome.ranges, search_gradient(results), stage.learning_rate));
    evolution::add_to_average(state_.average, state_.parent, step, es_.averaging);
  }

  RunContext context_;
  EsSettings es_;
  EsState state_;
  std::optional<NoiseTable> table_;  // Made once the genes are known.
};

}  // namespace

Network EsSettings::founder(const Random& random) const {
  if (network == NetworkKind::paper) return random_paper_founder(*this, random);
  return random_tuple_founder(random);
}

std::unique_ptr<Method> EsSettings::make_method(const RunContext& context) const {
  return std::make_unique<EsMethod>(context, *this);
}

std::vector<Member> EsSettings::members(std::string_view population) const {
  const EsState state = read_state(population, *this);
  return {{parent_after(state.generation), state.genome->network(state.parent)}};
}

}  // namespace damier
