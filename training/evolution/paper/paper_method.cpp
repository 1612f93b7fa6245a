#include "training/evolution/paper/paper.hpp"

#include <algorithm>
#include <cmath>

#include "training/evolution/operators/evolve.hpp"
#include "training/evolution/paper/paper_games.hpp"

namespace damier {
namespace {

// Step sizes wander without bound, and in a long enough run would leave the range of a float.
constexpr float kMinStep = 1e-12F, kMaxStep = 1e9F;

// Of those that are not zero. Step sizes change by factors, so this is the typical one.
double geometric_mean(std::span<const float> steps) {
  double logarithms = 0, count = 0;
  for (const float step : steps) {
    if (step <= 0) continue;
    logarithms += std::log(step);
    ++count;
  }
  return count > 0 ? std::exp(logarithms / count) : 0;
}

std::vector<PaperPlayer> players_in(std::string_view population) {
  ByteReader reader(population);
  auto players = reader.read<std::vector<PaperPlayer>>();
  if (players.empty()) throw Error("damaged: its population is empty");
  reader.expect_end();
  return players;
}

class PaperMethod final : public Method {
 public:
  PaperMethod(const RunContext& context, const PaperExperiment& experiment)
      : context_(context), settings_(experiment.paper), operators_(experiment.operators), species_(settings_) {
    const Random founders = context.random.fork("founders");
    for (std::size_t place = 0; std::ssize(parents_) < operators_.parents; ++place)
      parents_.push_back(species_.founder(place, std::get<PaperNetwork>(experiment.founder(founders.fork(place)))));
  }

  void start_from(const NetworkFile& source) override {
    for (std::size_t place = 0; place < parents_.size(); ++place)
      parents_[place] = species_.founder(place, std::get<PaperNetwork>(source.network));
  }

  void start_from(std::string_view population, const Path& /*folder*/) override {
    const std::vector<PaperPlayer> players = players_in(population);
    for (std::size_t place = 0; place < parents_.size(); ++place) {
      const PaperPlayer& source = players[place % players.size()];
      parents_[place] = species_.founder(place, source.king_value, source.weights);
    }
  }

  [[nodiscard]] std::string save() const override {
    ByteWriter writer;
    writer.write(parents_);
    return writer.bytes();
  }

  void restore(std::string_view population) override { parents_ = players_in(population); }

  GenerationRecord play_generation(int number) override {
    Tournament tournament;
    const auto score = [&](const std::vector<PaperPlayer>& field, const Random& random) {
      tournament = play_tournament(field, random);
      return tournament.points(settings_.scoring);
    };
    Generation generation =
        evolution::next_generation(species_, parents_, operators_, number, context_.random, score, context_.pool);
    name_offspring(generation);
    parents_ = generation.selected(operators_, context_.random);

    GenerationRecord record{
        .number = number, .standings = standings_of(generation, tournament), .gating = {.is_binding = false}};
    record.add_games(tournament);
    const PaperPlayer& champion = generation.champion();
    record.champion.network = champion.network();
    record.metrics = {{"king_value", champion.king_value},
                      {"step_size", geometric_mean(champion.weights.steps)},
                      {"step_rms", root_mean_square(champion.weights.steps)},
                      {"weight_rms", root_mean_square(champion.weights.values)}};
    return record;
  }

 private:
  using Generation = evolution::Generation<PaperPlayer>;

  [[nodiscard]] Tournament play_tournament(const std::vector<PaperPlayer>& field, const Random& random) const {
    std::vector<PackedNetwork> networks;
    networks.reserve(field.size());
    for (const PaperPlayer& player : field) networks.emplace_back(player.network(), context_.kernel);
    Tournament tournament{field.size(), draw_pairings(field.size(), settings_.opponents, random)};
    tournament.games = context_.pool(tournament.pairings.size(), [&](std::size_t game) {
      const Pairing pairing = tournament.pairings[game];
      const GameSetup setup = draw_setup(settings_, random.fork(game));
      return play_game(setup.opening, paper_player(networks[pairing.black], setup.horizon),
                       paper_player(networks[pairing.white], setup.horizon), settings_.rules());
    });
    return tournament;
  }

  void name_offspring(Generation& generation) const {
    auto last_id =
        static_cast<std::uint64_t>(operators_.parents + std::int64_t{generation.number - 1} * operators_.offspring);
    for (PaperPlayer& player : generation.field) {
      if (player.lineage.id != PlayerId::none) continue;
      player.lineage.id = PlayerId{++last_id};
      player.lineage.born = generation.number;
    }
  }

  [[nodiscard]] std::vector<Standing> standings_of(const Generation& generation, const Tournament& tournament) const {
    const std::vector<Tally> outcomes = tournament.outcomes();
    const std::vector<std::size_t> surviving = generation.surviving(operators_, context_.random);
    std::vector<Standing> standings;
    for (const std::size_t place : evolution::ranking(generation.fitness)) {
      standings.push_back({place, generation.field[place].lineage, generation.fitness[place], outcomes[place],
                           std::ranges::count(surviving, place) > 0});
    }
    return standings;
  }

  RunContext context_;
  PaperSettings settings_;
  evolution::Operators operators_;
  PaperSpecies species_;
  std::vector<PaperPlayer> parents_;  // The fittest first.
};

}  // namespace

Network PaperExperiment::founder(const Random& random) const {
  return random_paper_network(paper.initial_weight, paper.initial_king, random);
}

std::unique_ptr<Method> PaperExperiment::make_method(const RunContext& context) const {
  return std::make_unique<PaperMethod>(context, *this);
}

std::vector<Member> PaperExperiment::members(std::string_view population) const {
  std::vector<Member> members;
  for (const PaperPlayer& player : players_in(population)) members.push_back({player.lineage.id, player.network()});
  return members;
}

void PaperPlayer::write(ByteWriter& writer) const {
  writer.write(lineage);
  writer.write(king_value);
  writer.write_all<float>(weights.values);
  writer.write_all<float>(weights.steps);
}

PaperPlayer PaperPlayer::read(ByteReader& reader) {
  const std::vector<float> blank(PaperNetwork::kWeightCount);
  PaperPlayer player{reader.read<Lineage>(), reader.read<double>(), {blank, blank}};
  reader.read_all<float>(player.weights.values);
  reader.read_all<float>(player.weights.steps);
  check_numbers(player.network());
  if (!std::ranges::all_of(player.weights.steps, [](float step) { return step >= 0 && step <= kMaxStep; }))
    throw Error("damaged: a step size is out of range");
  return player;
}

PaperPlayer PaperSpecies::founder(std::size_t place, double king_value, const evolution::RealGenes& weights) const {
  const std::vector<float> blank(PaperNetwork::kWeightCount);
  evolution::RealGenes cut{blank, blank};
  for (const std::size_t gene : live_) {
    cut.values[gene] = weights.values[gene];
    cut.steps[gene] = weights.steps[gene] > 0 ? weights.steps[gene] : static_cast<float>(settings_.initial_step);
  }
  return {{.id = PlayerId{place + 1}}, std::clamp(king_value, settings_.king_min, settings_.king_max), cut};
}

PaperPlayer PaperSpecies::founder(std::size_t place, const PaperNetwork& network) const {
  return founder(place, network.king_value, {network.weights, std::vector<float>(network.weights.size())});
}

PaperPlayer PaperSpecies::crossed(const PaperPlayer& parent, const PaperPlayer& mate,
                                  const evolution::Operators& operators, Random& random) {
  const Lineage lineage{.parent = parent.lineage.id, .mate = mate.lineage.id};
  return {lineage, parent.king_value, evolution::crossed(parent.weights, mate.weights, operators, random)};
}

void PaperSpecies::mutate(PaperPlayer& child, const evolution::Operators& operators, Random& random) const {
  if (child.lineage.id != PlayerId::none) child.lineage = {.parent = child.lineage.id};
  std::vector<float> values, steps;
  for (const std::size_t place : live_) {
    values.push_back(child.weights.values[place]);
    steps.push_back(child.weights.steps[place]);
  }
  evolution::mutate(values, steps, operators, random);
  constexpr float kLimit = PaperNetwork::kMaxWeight;
  for (std::size_t gene = 0; gene < live_.size(); ++gene) {
    child.weights.values[live_[gene]] = std::clamp(values[gene], -kLimit, kLimit);
    child.weights.steps[live_[gene]] = steps[gene] > 0 ? std::clamp(steps[gene], kMinStep, kMaxStep) : 0;
  }
  // Rounded, so that a tenth up and a tenth down come back to the same number.
  const double king = child.king_value + settings_.king_step * (random.below(3) - 1);
  child.king_value = std::clamp(std::round(king * 1e6) / 1e6, settings_.king_min, settings_.king_max);
}

}  // namespace damier
