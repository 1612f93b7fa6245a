#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "training/evolution/es/es.hpp"
#include "training/evolution/paper/paper_games.hpp"

namespace damier {

// What the evolution strategy knows of a gene.
struct GeneRange {
  float scale;  // Of its mutations, beside those of the others.
  float min, max;
};

// One kind of network as the evolution strategy sees it: a vector of genes, and the games that judge them. A genome is
// made from a founder, which gives all that the genes do not.
struct Genome {
  // Gives a child's search to a horizon. It must outlive what it gives.
  using Child = std::function<MoveChooser(Horizon)>;

  std::vector<GeneRange> ranges;
  std::vector<float> founders_genes;
  GameRules rules;

  virtual ~Genome() = default;

  [[nodiscard]] std::vector<float> clamped(std::vector<float> genes) const {
    for (std::size_t gene = 0; gene < genes.size(); ++gene)
      genes[gene] = std::clamp(genes[gene], ranges[gene].min, ranges[gene].max);
    return genes;
  }

  // These three clamp the genes.
  [[nodiscard]] virtual Network network(const std::vector<float>& genes) const = 0;
  // A founder under which these genes mean what they mean now, for a checkpoint to keep with them.
  [[nodiscard]] virtual Network founder_for(const std::vector<float>& genes) const = 0;
  // It judges positions exactly as network(genes) does.
  [[nodiscard]] virtual Child child(const std::vector<float>& genes, const Kernel& kernel) const = 0;

  [[nodiscard]] virtual GameSetup draw_game(const Random& random) const = 0;
};

// The king's value of a paper network, and the live weights of the layers that evolve.
[[nodiscard]] std::unique_ptr<const Genome> paper_genome(const PaperNetwork& founder, const EsSettings& es);
// Each layer is as large as its mutations.
[[nodiscard]] PaperNetwork random_paper_founder(const EsSettings& es, const Random& random);

// The TupleGenes. Throws a UsageError if the founder is not of the kind that they make.
[[nodiscard]] std::unique_ptr<const Genome> tuple_genome(const StrongNetwork& founder, const EsSettings& es);
// A piece counter, with small random weights.
[[nodiscard]] StrongNetwork random_tuple_founder(Random random);

}  // namespace damier
