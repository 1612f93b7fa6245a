#pragma once

#include <span>
#include <vector>

#include "engine/network/network.hpp"
#include "training/evolution/es/es.hpp"
#include "training/evolution/paper/paper.hpp"

namespace damier {

// What the evolution strategy knows of one number of a network.
struct GeneRange {
  float scale;  // Of its mutations, beside those of the others.
  float min, max;
};

// A random network as a run starts from it: with the first value of a king, or each layer as large as its mutations.
[[nodiscard]] Network es_founder(Network random, const EsSettings& es, const PaperSettings& paper);

// The numbers of a network that evolve, as one vector of genes. The others stay those of the founder.
class Genome {
 public:
  Genome(Network founder, const EsSettings& es, const PaperSettings& paper);

  [[nodiscard]] std::vector<float> founders_genes() const;
  [[nodiscard]] std::span<const GeneRange> ranges() const { return ranges_; }

  // A gene outside its range counts as the nearest value within it.
  [[nodiscard]] Network network(std::span<const float> genes) const;

 private:
  template <typename Net, typename Visit>
  void for_each_gene(Net& network, Visit visit) const;

  Network founder_;
  Layers layers_;
  float output_scale_, king_min_, king_max_;
  std::vector<std::size_t> places_;  // Among a paper network's weights, or in a strong one's first layer.
  std::vector<GeneRange> ranges_;
};

}  // namespace damier
