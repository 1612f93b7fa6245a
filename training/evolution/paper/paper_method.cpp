#include "training/evolution/paper/paper.hpp"

#include "training/evolution/method/generation_record.hpp"
#include "training/evolution/method/population.hpp"
#include "training/evolution/paper/paper_breeding.hpp"
#include "training/evolution/paper/paper_games.hpp"

namespace damier {
namespace {

class PaperMethod final : public Method {
 public:
  PaperMethod(const RunContext& context, const PaperSettings& settings)
      : context_(context), settings_(settings), breeding_(settings), population_(context_) {
    const Random founders = context.random.fork("founders");
    population_.found([&](std::size_t place) { return breeding_.founder(founders.fork(place)); });
  }

  void start_from(const Network& network) override {
    population_.found([&](std::size_t /*place*/) { return breeding_.founder(std::get<PaperNetwork>(network)); });
  }

  void start_from(std::string_view population, const Path& /*folder*/) override {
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
      return play_paper_tournament(networks, settings_, random, context_.pool);
    };
    const PaperGenes champion = population_.advance(record, breeding_, settings_.scoring, play);
    record.champion.network = champion.network();
    record.metrics = {{"king_value", champion.king_value},
                      {"step_size", champion.typical_step()},
                      {"step_rms", root_mean_square(champion.weights.steps)},
                      {"weight_rms", root_mean_square(champion.weights.values)}};
    return record;
  }

 private:
  using Players = Population<PaperBreeding>;

  RunContext context_;
  PaperSettings settings_;
  PaperBreeding breeding_;
  Players population_;
};

}  // namespace

std::unique_ptr<Method> paper_method(const RunContext& context, const PaperSettings& settings) {
  return std::make_unique<PaperMethod>(context, settings);
}

std::vector<Member> paper_members(std::string_view population) {
  ByteReader reader(population);
  std::vector<Member> members;
  for (const auto& player : Population<PaperBreeding>::read_players(reader))
    members.push_back({player.lineage.id, player.genes.network()});
  return members;
}

}  // namespace damier
