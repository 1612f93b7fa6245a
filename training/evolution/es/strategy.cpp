#include "training/evolution/es/strategy.hpp"

#include <algorithm>
#include <cmath>

#include "training/evolution/es/paper_genome.hpp"
#include "training/evolution/es/tuple_genome.hpp"
#include "training/evolution/operators/operators.hpp"

namespace damier {
namespace {

constexpr std::size_t kMutations = 1 << 20;

std::unique_ptr<const Genome> genome_of(const Network& founder, const EsSettings& es) {
  const auto* const paper = std::get_if<PaperNetwork>(&founder);
  if ((paper != nullptr) != (es.network == NetworkKind::paper))
    throw UsageError("--network {} cannot hold a network of the architecture {}", name_of(es.network),
                     in_quotes(architecture_of(founder)));
  if (paper != nullptr) return std::make_unique<PaperGenome>(*paper, es);
  return std::make_unique<TupleGenome>(std::get<StrongNetwork>(founder), es);
}

int read_generation(ByteReader& reader) {
  const int generation = reader.read<int>();
  if (generation < 0) throw Error("damaged: its generation is {}", generation);
  return generation;
}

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

EsState::EsState(const Network& founder, const EsSettings& es)
    : genome(genome_of(founder, es)), parent(genome->founders_genes()), average(parent) {}

void EsState::advance(std::span<const float> gradient, int step, const EsSettings& es) {
  const auto rate = static_cast<float>(es.rate_in(generation));
  const std::span<const GeneRange> ranges = genome->ranges();
  for (std::size_t gene = 0; gene < parent.size(); ++gene) {
    const GeneRange& range = ranges[gene];
    parent[gene] = std::clamp(parent[gene] + rate * range.scale * gradient[gene], range.min, range.max);
  }
  evolution::add_to_average(average, parent, step, es.averaging);
}

std::string EsState::encode() const {
  ByteWriter writer;
  writer.write(encode_network({genome->founder_for(average)}));
  writer.write(generation);
  writer.write_all<float>(parent);
  writer.write_all<float>(average);
  return writer.bytes();
}

EsState EsState::decode(std::string_view bytes, const EsSettings& es) {
  ByteReader reader(bytes);
  EsState state(decode_network(reader.read_text()).network, es);
  state.generation = read_generation(reader);
  reader.read_finite(state.parent);
  reader.read_finite(state.average);
  reader.expect_end();
  return state;
}

EsState EsState::going_on_from(const Network& network, int generation, const EsSettings& es) {
  EsState state(network, es);
  if (state.champion() != network)
    throw UsageError(
        "--from gives a network with more nodes than the options allow, or with a king's value outside them");
  state.generation = generation;
  return state;
}

// Only a paper network can have other genes under other settings, and its stored founder is its champion.
EsState EsState::going_on_from(std::string_view bytes, const EsSettings& es) {
  ByteReader reader(bytes);
  const Network founder = decode_network(reader.read_text()).network;
  EsState state = going_on_from(founder, read_generation(reader), es);
  if (reader.remaining() != 2 * state.parent.size() * sizeof(float)) return state;
  EsState whole = decode(bytes, es);
  return whole.genome->founder_for(whole.average) == founder ? std::move(whole) : std::move(state);
}

}  // namespace damier
