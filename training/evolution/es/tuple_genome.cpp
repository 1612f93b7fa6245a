#include "training/evolution/es/genome.hpp"
#include "training/evolution/es/tuple_genes.hpp"
#include "training/evolution/es/tuple_search.hpp"
#include "training/games/openings.hpp"

namespace damier {
namespace {

constexpr float kMaxGene = 4;

// A shallow search wins endings by traps that a deep one sees, so their results would teach nothing that lasts.
std::optional<GameEnd> adjudicate_by_count(const Position& position) {
  constexpr int kWinningLead = 2, kPiecesOfAnEnding = 6;
  const int lead = surplus(position.own, position.other);
  const bool is_won = std::abs(lead) >= kWinningLead;
  if (!is_won && position.occupied().count() > kPiecesOfAnEnding) return std::nullopt;
  if (must_capture(position) || must_capture(position.passed())) return std::nullopt;
  if (!is_won) return GameEnd(Result::draw, Termination::few_pieces);
  return GameEnd(win_for(lead > 0 ? position.side : opponent(position.side)), Termination::material);
}

class TupleGenome final : public Genome {
 public:
  TupleGenome(const StrongNetwork& founder, const EsSettings& es)
      : games_(es.paper), founder_(TupleWeights::of(founder)) {
    games_.openings = Openings::start;  // It draws longer ones of its own.
    ranges.assign(tuple_genes().count, {1, -kMaxGene, kMaxGene});
    founders_genes.resize(ranges.size());
    rules = games_.rules();
    rules.adjudicate = [ends_shuffling = rules.adjudicate](const Game& game) {
      const std::optional<GameEnd> by_count = adjudicate_by_count(game.position());
      return by_count ? by_count : ends_shuffling(game);
    };
  }

  [[nodiscard]] Network network(const std::vector<float>& genes) const override {
    return with_genes(founder_, clamped(genes)).network();
  }
  [[nodiscard]] Network founder_for(const std::vector<float>& /*genes*/) const override { return founder_.network(); }

  [[nodiscard]] Child child(const std::vector<float>& genes, const Kernel& /*kernel*/) const override {
    return [evaluator = std::make_shared<const TupleEvaluator>(with_genes(founder_, clamped(genes)))](Horizon horizon) {
      return tuple_player(*evaluator, horizon.depth);
    };
  }
  [[nodiscard]] GameSetup draw_game(const Random& random) const override {
    constexpr int kMinOpeningPlies = 10;
    return {random_opening(random.fork("opening"), kMinOpeningPlies), draw_setup(games_, random).horizon};
  }

 private:
  PaperSettings games_;
  TupleWeights founder_;
};

}  // namespace

std::unique_ptr<const Genome> tuple_genome(const StrongNetwork& founder, const EsSettings& es) {
  return std::make_unique<TupleGenome>(founder, es);
}

StrongNetwork random_tuple_founder(Random random) {
  constexpr double kSpread = 0.002;
  TupleWeights counter;
  counter.phases.fill({.man = NTuples::kUnit, .king = 3 * NTuples::kUnit / 2});
  std::vector<float> genes(tuple_genes().count);
  for (float& gene : genes) gene = static_cast<float>(kSpread * random.normal());
  return with_genes(counter, genes).network();
}

}  // namespace damier
