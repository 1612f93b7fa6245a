#include "training/studies/islands/game.hpp"

#include "engine/support/system.hpp"

namespace damier::studies::islands {
namespace {

constexpr Points kMinRandomPoints{40, -5};

int between(int min, int max, Random& random) { return min + random.below(max - min + 1); }
int random_base(Random& random) { return between(kMinRandomPoints.base, kMaxRandomPoints.base, random); }
int random_per_house(Random& random) { return between(kMinRandomPoints.per_house, kMaxRandomPoints.per_house, random); }

Card random_card(bool lands, bool free, Random& random) {
  Card card{lands, random.below(3), static_cast<Resource>(random.below(3))};
  const int first = random.below(4), turn = random.chance(0.5) ? 1 : 3;
  for (int place = 0; place < 3; ++place)
    card.directions[place] = kCompass[free ? random.below(4) : (first + place * turn) % 4];
  return card;
}

std::vector<Card> random_cards(bool free, Random& random) {
  const int landing = free ? between(0, 15, random) : between(1, 6, random);
  const int exploring = free ? between(landing == 0 ? 1 : 0, 15, random) : between(1, 9, random);
  std::vector<Card> cards(landing + exploring);
  for (int index = 0; index < std::ssize(cards); ++index) cards[index] = random_card(index < landing, free, random);
  random.shuffle(cards);
  return cards;
}

}  // namespace

Alexis AlexisSpecies::random_genome(Random& random) const {
  return {random_cards(free_genomes, random),
          fixed_points.value_or(Points{random_base(random), random_per_house(random)})};
}

Alexis AlexisSpecies::crossed(const Alexis& parent, const Alexis& mate, const evolution::Operators& operators,
                              Random& random) {
  return {evolution::crossed(parent.cards, mate.cards, operators.crossover, random),
          (random.chance(0.5) ? parent : mate).points};
}

void AlexisSpecies::mutate(Alexis& child, const evolution::Operators& operators, Random& random) const {
  if (!evolution::happens(operators.mutation_rate, random)) return;
  const int part = fixed_points ? 0 : random.below(3);
  if (part == 1) {
    child.points.base = random_base(random);
  } else if (part == 2) {
    child.points.per_house = random_per_house(random);
  } else if (mutation == Mutation::list) {
    child.cards = random_cards(free_genomes, random);
  } else {
    const std::size_t index = random.below(child.cards.size());
    child.cards[index] = random_card(random.chance(0.5), free_genomes, random);
  }
}

evolution::Operators paper_operators(int population) {
  return {.parents = population / 2,
          .offspring = population - 2,
          .survival = evolution::Survival::comma,
          .elite = 1,
          .keep_weakest = true,
          .crossover = evolution::Crossover::one_point,
          .mutation_rate = 0.25};
}

std::vector<double> round_robin(const TileSet& tiles, std::span<const Alexis> field, int games, int threads,
                                const Random& random) {
  const std::size_t count = field.size();
  std::vector won(count, std::vector<double>(count));  // By one against another.
  parallel_for(count, threads, [&](std::size_t one, int) {
    for (std::size_t other = one + 1; other < count; ++other) {
      const Random pairing = random.fork(one * count + other);
      for (int game = 0; game < games; ++game) {
        const bool starts = (one + other + game) % 2 == 0;
        const GameResult result =
            play_game(tiles, field[starts ? one : other], field[starts ? other : one], pairing.fork(game));
        won[one][other] += result.points_of(starts ? 0 : 1);
      }
    }
  });
  std::vector<double> shares(count);
  for (std::size_t one = 0; one < count; ++one) {
    for (std::size_t other = 0; other < count; ++other)
      if (other != one) shares[one] += other > one ? won[one][other] : games - won[other][one];
    if (count > 1) shares[one] /= static_cast<double>((count - 1) * games);
  }
  return shares;
}

}  // namespace damier::studies::islands
