#include "training/evolution/es/genome.hpp"

namespace damier {
namespace {

// The size of a weight's mutations, where those of the hidden layers have 1. One of the first layer counts only while a
// piece is on its square.
float scale_of_weight(std::size_t place, const EsSettings& es) {
  if (place < PaperNetwork::kSecondStart) return 1.5F;
  return place < PaperNetwork::kOutputStart ? 1 : static_cast<float>(es.output_scale);
}

class PaperGenome final : public Genome {
 public:
  PaperGenome(const PaperNetwork& founder, const EsSettings& es) : settings_(es.paper) {
    constexpr std::array<std::size_t, 3> kLayerStarts{0, PaperNetwork::kSecondStart, PaperNetwork::kOutputStart};
    rules = settings_.rules();
    ranges = {{1, static_cast<float>(settings_.king_min), static_cast<float>(settings_.king_max)}};
    founders_genes = {founder.king_value};
    for (const std::size_t place : live_weights(settings_)) {
      founder_.weights[place] = founder.weights[place];
      if (place < kLayerStarts[static_cast<int>(es.layers)]) continue;
      places_.push_back(place);
      ranges.push_back({scale_of_weight(place, es), -PaperNetwork::kMaxWeight, PaperNetwork::kMaxWeight});
      founders_genes.push_back(founder.weights[place]);
    }
  }

  [[nodiscard]] Network network(const std::vector<float>& genes) const override {
    const std::vector<float> values = clamped(genes);
    PaperNetwork network{values.front(), founder_.weights};
    for (std::size_t gene = 1; gene < values.size(); ++gene) network.weights[places_[gene - 1]] = values[gene];
    return network;
  }
  [[nodiscard]] Network founder_for(const std::vector<float>& genes) const override { return network(genes); }

  [[nodiscard]] Child child(const std::vector<float>& genes, const Kernel& kernel) const override {
    return [packed = std::make_shared<const PackedNetwork>(network(genes), kernel)](Horizon horizon) {
      return paper_player(*packed, horizon);
    };
  }
  [[nodiscard]] GameSetup draw_game(const Random& random) const override { return draw_setup(settings_, random); }

 private:
  PaperSettings settings_;
  PaperNetwork founder_;
  std::vector<std::size_t> places_;  // Of the genes after the first, among the network's weights.
};

}  // namespace

std::unique_ptr<const Genome> paper_genome(const PaperNetwork& founder, const EsSettings& es) {
  return std::make_unique<PaperGenome>(founder, es);
}

PaperNetwork random_paper_founder(const EsSettings& es, const Random& random) {
  PaperNetwork founder = random_paper_network(es.paper.initial_weight, es.paper.initial_king, random);
  for (std::size_t place = 0; place < founder.weights.size(); ++place)
    founder.weights[place] *= scale_of_weight(place, es);
  return founder;
}

}  // namespace damier
