#include "training/evolution/es/es_state.hpp"

#include <algorithm>
#include <cmath>

#include "training/evolution/operators/averaging.hpp"

namespace damier {

EsState::EsState(Network founder, const Settings& settings)
    : genome(std::move(founder), settings.es, settings.paper), parent(genome.founders_genes()), average(parent) {}

void EsState::advance(std::span<const float> gradient, const Settings& settings) {
  const auto rate = static_cast<float>(settings.es.rate_in(++generation));
  for (std::size_t gene = 0; gene < parent.size(); ++gene) {
    const GeneRange& range = genome.ranges()[gene];
    parent[gene] = std::clamp(parent[gene] + rate * range.scale * gradient[gene], range.min, range.max);
  }
  evolution::add_to_average(average, parent, generation, settings.averaging);
}

// The champion also gives the weights that do not evolve.
std::string EsState::encode() const {
  ByteWriter writer;
  writer.write_text(encode_network({champion()}));
  writer.write(generation);
  writer.write_all<float>(parent);
  writer.write_all<float>(average);
  return writer.bytes();
}

Network EsState::champion_in(std::string_view bytes) { return decode_network(ByteReader(bytes).read_text()).network; }

EsState EsState::decode(std::string_view bytes, const Settings& settings) {
  ByteReader reader(bytes);
  EsState state(decode_network(reader.read_text()).network, settings);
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
