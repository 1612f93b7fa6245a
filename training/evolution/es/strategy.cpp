#include "training/evolution/es/strategy.hpp"

#include <algorithm>
#include <cmath>

#include "training/evolution/operators/operators.hpp"

namespace damier {
namespace {

constexpr std::size_t kMutations = 1 << 20;

}  // namespace

NoiseTable::NoiseTable(std::size_t genes, Random random) : genes_(genes), deviates_(kMutations + genes) {
  for (float& deviate : deviates_) deviate = static_cast<float>(random.normal());
}

std::span<const float> NoiseTable::draw(Random random) const {
  return std::span(deviates_).subspan(random.below(kMutations), genes_);
}

std::vector<float> mutated(std::span<const float> parent, std::span<const float> sigmas, std::span<const float> noise,
                           float sign) {
  std::vector<float> child(parent.size());
  for (std::size_t gene = 0; gene < child.size(); ++gene)
    child[gene] = parent[gene] + sign * sigmas[gene] * noise[gene];
  return child;
}

std::vector<float> search_gradient(std::span<const MirroredResult> results) {
  double squares = 0;
  for (const MirroredResult& result : results) squares += double{result.advantage} * result.advantage;
  std::vector<float> gradient(results.front().noise.size());
  for (const auto& [noise, advantage] : results) {
    if (advantage == 0) continue;
    const auto weight = static_cast<float>(advantage / std::sqrt(squares));
    for (std::size_t gene = 0; gene < gradient.size(); ++gene) gradient[gene] += weight * noise[gene];
  }
  return gradient;
}

EsState::EsState(Network founder, const EsSettings& es, const PaperSettings& paper)
    : genome(std::move(founder), es, paper), parent(genome.founders_genes()), average(parent) {}

void EsState::advance(std::span<const float> gradient, const EsSettings& es, double averaging) {
  const auto rate = static_cast<float>(es.rate_in(++generation));
  for (std::size_t gene = 0; gene < parent.size(); ++gene) {
    const GeneRange& range = genome.ranges()[gene];
    parent[gene] = std::clamp(parent[gene] + rate * range.scale * gradient[gene], range.min, range.max);
  }
  evolution::add_to_average(average, parent, generation, averaging);
}

// The champion also gives the weights that do not evolve.
std::string EsState::encode() const {
  ByteWriter writer;
  writer.write(encode_network({champion()}));
  writer.write(generation);
  writer.write_all<float>(parent);
  writer.write_all<float>(average);
  return writer.bytes();
}

Network EsState::champion_in(std::string_view bytes) { return decode_network(ByteReader(bytes).read_text()).network; }

EsState EsState::decode(std::string_view bytes, const EsSettings& es, const PaperSettings& paper) {
  ByteReader reader(bytes);
  EsState state(decode_network(reader.read_text()).network, es, paper);
  state.generation = reader.read<int>();
  if (state.generation < 0) throw Error("damaged: its generation is {}", state.generation);
  for (std::vector<float>* genes : {&state.parent, &state.average}) {
    reader.read_all<float>(*genes);
    if (!std::ranges::all_of(*genes, [](float gene) { return std::isfinite(gene); }))
      throw Error("damaged: a weight is not a number");
  }
  reader.expect_end();
  return state;
}

}  // namespace damier
