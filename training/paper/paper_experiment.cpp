#include "training/paper/paper_experiment.hpp"

#include "training/paper/paper_breeding.hpp"
#include "training/paper/paper_games.hpp"
#include "training/run/population.hpp"
#include "training/statistics/root_mean_square.hpp"

namespace damier {
namespace {

class PaperExperiment final : public Experiment {
 public:
  explicit PaperExperiment(const Workshop& workshop)
      : workshop_(workshop),
        breeding_(paper()),
        population_(workshop.settings.operators, Random(workshop.settings.seed)) {
    const Random founders = Random(workshop.settings.seed).fork("founders");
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
      for (const auto& player : field) networks.emplace_back(player.genes.network(), workshop_.kernel);
      return play_paper_tournament(networks, paper(), random, workshop_.crew);
    };
    const PaperGenes champion = population_.advance(record, breeding_, paper().scoring, workshop_.crew, play);
    record.champion.network = champion.network();
    record.figures = {{"king_value", champion.king_value},
                      {"step_size", champion.typical_step()},
                      {"step_rms", root_mean_square(champion.weights.steps)},
                      {"weight_rms", root_mean_square(champion.weights.values)}};
    return record;
  }

 private:
  using Players = Population<PaperBreeding>;

  [[nodiscard]] const PaperSettings& paper() const { return workshop_.settings.paper; }

  Workshop workshop_;
  PaperBreeding breeding_;
  Players population_;
};

}  // namespace

std::unique_ptr<Experiment> paper_experiment(const Workshop& workshop) {
  return std::make_unique<PaperExperiment>(workshop);
}

std::vector<Member> paper_members(const Settings& /*settings*/, std::string_view population) {
  ByteReader reader(population);
  std::vector<Member> members;
  for (const auto& player : Population<PaperBreeding>::read_players(reader))
    members.push_back({player.lineage.id, player.genes.network()});
  return members;
}

}  // namespace damier
