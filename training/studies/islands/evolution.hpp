#pragma once

#include <optional>
#include <span>

#include "training/evolution/operators/operators.hpp"
#include "training/studies/islands/game.hpp"

namespace damier::studies::islands {

// The most that a random genome can get for nothing, and where the paper's runs end.
inline constexpr Points kMaxRandomPoints{76, 1};

// A mutation replaces the whole list of cards, as in the paper, or a single card.
enum class Mutation { list, card };

// The paper's genetic programming, for the evolution loop.
struct AlexisSpecies {
  using Genome = Alexis;

  Mutation mutation = Mutation::list;
  // Up to 30 cards of any mix, with any directions; not the game's 1 to 9 that explore and 1 to 6 that land, whose
  // directions go round the compass.
  bool free_genomes = false;
  std::optional<Points> fixed_points;

  [[nodiscard]] Alexis random_genome(Random& random) const;
  // The cards are crossed. Both kinds of points come from one of the parents.
  [[nodiscard]] static Alexis crossed(const Alexis& parent, const Alexis& mate, const evolution::Operators& operators,
                                      Random& random);
  // At the mutation rate, which here is for a whole genome, draws its cards or one kind of its points afresh.
  void mutate(Alexis& child, const evolution::Operators& operators, Random& random) const;
};

// Half survive. Their best and their worst stay, and children fill the other places.
[[nodiscard]] evolution::Operators paper_operators(int population);

// Each one's share of the points when every pair plays `games`, taking turns to start.
[[nodiscard]] std::vector<double> round_robin(const TileSet& tiles, std::span<const Alexis> field, int games,
                                              int threads, const Random& random);

}  // namespace damier::studies::islands
