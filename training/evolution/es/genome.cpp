#include "training/evolution/es/genome.hpp"

#include <algorithm>
#include <cmath>

#include "training/evolution/strong/float_network.hpp"

namespace damier {
namespace {

// The sizes of mutations, where a weight of the paper's hidden layers has 1. One of a first layer counts only while a
// piece is on its square, and in a strong network only while that is the right kind of piece.
constexpr float kPaperFirstScale = 1.5F;
constexpr float kFirstScale = 3, kSecondScale = 1, kPieceScale = 0.6F;

constexpr GeneRange within(double limit, float scale) {
  return {scale, static_cast<float>(-limit), static_cast<float>(limit)};
}

float paper_scale(std::size_t place, float output_scale) {
  return place < PaperNetwork::kSecondStart ? kPaperFirstScale : place < PaperNetwork::kOutputStart ? 1 : output_scale;
}

std::vector<std::size_t> evolving_places(const Network& network, Layers layers, const PaperSettings& paper) {
  std::vector<std::size_t> places;
  if (const auto* const strong = std::get_if<StrongNetwork>(&network)) {
    const std::vector<float> limits = weight_limits(strong->shape);
    for (std::size_t place = 0; layers == Layers::all && place < strong->first.size(); ++place)
      if (limits[place] > 0) places.push_back(place);
    return places;
  }
  constexpr std::array<std::size_t, 3> kStarts{0, PaperNetwork::kSecondStart, PaperNetwork::kOutputStart};
  places = live_weights(paper);
  std::erase_if(places, [&](std::size_t place) { return place < kStarts[static_cast<int>(layers)]; });
  return places;
}

}  // namespace

Network es_founder(Network random, const EsSettings& es, const PaperSettings& paper) {
  if (auto* const strong = std::get_if<StrongNetwork>(&random)) {
    const double king = std::min(paper.initial_king, StrongNetwork::kMaxOther);
    for (auto& phase : strong->phases) phase.king_value = static_cast<std::int32_t>(king * StrongNetwork::kLeadUnit);
    return random;
  }
  std::vector<float>& weights = std::get<PaperNetwork>(random).weights;
  for (std::size_t place = 0; place < weights.size(); ++place)
    weights[place] *= paper_scale(place, static_cast<float>(es.output_scale));
  return random;
}

// Calls visit(number, unit, range) for each gene, `unit` being the number that stands for 1.
template <typename Net, typename Visit>
void Genome::for_each_gene(Net& network, Visit visit) const {
  if (auto* const paper = std::get_if<PaperNetwork>(&network)) {
    visit(paper->king_value, 1, GeneRange{1, king_min_, king_max_});
    for (const std::size_t place : places_)
      visit(paper->weights[place], 1, within(PaperNetwork::kMaxWeight, paper_scale(place, output_scale_)));
    return;
  }
  using Strong = StrongNetwork;
  auto& strong = std::get<Strong>(network);
  for (const std::size_t place : places_)
    visit(strong.first[place], Strong::kSumUnit, within(Strong::kMaxFirst, kFirstScale));
  for (auto& phase : strong.phases) {
    if (layers_ != Layers::output) {
      for (auto& weight : phase.weights)
        visit(weight, Strong::kSecondWeightUnit, within(Strong::kMaxSecond, kSecondScale));
      for (auto& bias : phase.biases)
        visit(bias, Strong::kFirstUnit * Strong::kSecondWeightUnit, within(Strong::kMaxOther, kSecondScale));
    }
    for (auto& weight : phase.output_weights)
      visit(weight, Strong::kOutputWeightUnit, within(Strong::kMaxOther, output_scale_));
    // A man's value stays, as the unit of all the others.
    for (auto* value : {&phase.output_bias, &phase.king_value})
      visit(*value, Strong::kLeadUnit, within(Strong::kMaxOther, kPieceScale));
  }
}

Genome::Genome(Network founder, const EsSettings& es, const PaperSettings& paper)
    : founder_(std::move(founder)),
      layers_(es.layers),
      output_scale_(static_cast<float>(es.output_scale)),
      king_min_(static_cast<float>(paper.king_min)),
      king_max_(static_cast<float>(paper.king_max)),
      places_(evolving_places(founder_, es.layers, paper)) {
  if (auto* const network = std::get_if<PaperNetwork>(&founder_)) {
    std::vector<float> weights(network->weights.size());
    for (const std::size_t place : live_weights(paper)) weights[place] = network->weights[place];
    network->weights = weights;
  }
  for_each_gene(founder_, [&](auto /*number*/, int /*unit*/, const GeneRange& range) { ranges_.push_back(range); });
}

std::vector<float> Genome::founders_genes() const {
  std::vector<float> genes;
  for_each_gene(founder_, [&](auto number, int unit, const GeneRange& /*range*/) {
    genes.push_back(static_cast<float>(number) / static_cast<float>(unit));
  });
  return genes;
}

Network Genome::network(std::span<const float> genes) const {
  Network network = founder_;
  auto gene = genes.begin();
  for_each_gene(network, [&]<typename Number>(Number& number, int unit, const GeneRange& range) {
    const float value = std::clamp(*gene++, range.min, range.max) * static_cast<float>(unit);
    number = static_cast<Number>(std::is_integral_v<Number> ? value + std::copysign(0.5F, value) : value);
  });
  return network;
}

}  // namespace damier
