#include "training/evolution/paper/paper_experiment.hpp"

#include "training/evolution/method/population.hpp"
#include "training/evolution/paper/paper_breeding.hpp"
#include "training/evolution/paper/paper_games.hpp"
#include "training/games/root_mean_square.hpp"

namespace damier {
namespace {

class PaperExperiment final : public Experiment {
 public:
  explicit PaperExperiment(const RunContext& context)
      : context_(context), breeding_(paper()), population_(context.settings.operators, Random(context.settings.seed)) {
    const Random founders = Random(context.settings.seed).fork("founders");
    population_.found([&](std::size_t place) { return breeding_.founder(founders.fork(place)); });
  }

  void found_on(const NetworkFile& file) override {
    population_.found([&](std::size_t /*place*/) { return breeding_.founder(std::get<PaperNetwork>(file.network)); });
  }

  void found_on(std::string_view population, const Path& /*folder*/) override {
    ByteReader reader(population);
    const auto players = Players::read_players(reader);
    population_.found([&](std::size_t place) { return breeding_.fitted(players[place % players.size()].genes); });
  }

  [[nodiscard]] std::string save() const override {
    ByteWriter writer;
    population_.write(writer);
    return writer.bytes();
  }

  void restore(std::string_view population) override {
    ByteReader reader(population);
    population_.read(reader);
    reader.expect_end();
  }

  GenerationRecord play_generation(int number) override {
    GenerationRecord record{.number = number};
    const auto play = [&](const std::vector<Players::Player>& field, const Random& random) {
      std::vector<PackedNetwork> networks;
      networks.reserve(field.size());
      for (const auto& player : field) networks.emplace_back(player.genes.network(), context_.kernel);
      return play_paper_tournament(networks, paper(), random, context_.pool);
    };
    const PaperGenes champion = population_.advance(record, breeding_, paper().scoring, context_.pool, play);
    record.champion.network = champion.network();
    record.figures = {{"king_value", champion.king_value},
                      {"step_size", champion.typical_step()},
                      {"step_rms", root_mean_square(champion.weights.steps)},
                      {"weight_rms", root_mean_square(champion.weights.values)}};
    return record;
  }

 private:
  using Players = Population<PaperBreeding>;

  [[nodiscard]] const PaperSettings& paper() const { return context_.settings.paper; }

  RunContext context_;
  PaperBreeding breeding_;
  Players population_;
};

}  // namespace

std::unique_ptr<Experiment> paper_experiment(const RunContext& context) {
  return std::make_unique<PaperExperiment>(context);
}

std::vector<Member> paper_members(const Settings& /*settings*/, std::string_view population) {
  ByteReader reader(population);
  std::vector<Member> members;
  for (const auto& player : Population<PaperBreeding>::read_players(reader))
    members.push_back({player.lineage.id, player.genes.network()});
  return members;
}

}  // namespace damier
