#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/support/random.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/studies/islands/tiles.hpp"

// The automata, and a game between two of them.
//
// The rules follow the paper and the summaries at Board Game Arena and UltraBoardGames. These assumptions fill their
// gaps, with those in game.cpp, tiles.txt and levels.txt:
// - A tile's edge is all land or all sea. An A card explores until six tiles have been drawn in the round.
// - A tile goes to the nearest fit in a straight line from the last one, or else to the nearest fit anywhere.
// - A player's mission is that of its last card, and it may build on unfinished islands.
// - Random genomes have B from 40 to 76, and M from -5 to 1.
// - Objective cards, bonus tokens, temples and ports score only for a person, and are left out.
namespace damier::studies::islands {

// An expedition card: all that an automaton does in one turn.
struct Card {
  bool lands;  // If landing is allowed. Otherwise it explores.
  int tile;    // Of the three that lie face up.
  Resource mission;
  std::array<Direction, 3> directions;

  bool operator==(const Card&) const = default;
};

struct Points {
  int base, per_house;

  [[nodiscard]] int for_houses(int houses) const { return base + per_house * houses; }
  bool operator==(const Points&) const = default;
};

// An automaton, and so a genome.
struct Alexis {
  std::vector<Card> cards;
  Points points;

  bool operator==(const Alexis&) const = default;
};

inline constexpr std::size_t kMaxCards = 100;

// The paper's grammar: "[E1FR123,A2FL230]B55M1". It is read in either case, with blanks anywhere, and with the '|'
// that the paper also prints for ']'. An Error names the character at fault.
[[nodiscard]] Alexis read_alexis(std::string_view word);
[[nodiscard]] std::string word_of(const Alexis& alexis);

// A word a line, from level 1.
[[nodiscard]] std::vector<Alexis> read_levels(std::string_view text);

inline constexpr int kRounds = 4;
inline constexpr int kNavigationTiles = 6;  // So many are drawn in a round before anyone may land.
inline constexpr int kHouses = 8;

// A finished game. The first player is at 0.
struct GameResult {
  Archipelago archipelago;
  std::array<int, 2> houses;
  std::array<int, 2> scores;

  // 1 for a win, and a half for a draw.
  [[nodiscard]] double points_of(int player) const {
    return scores[0] == scores[1] ? 0.5 : scores[player] > scores[1 - player] ? 1 : 0;
  }
};

[[nodiscard]] GameResult play_game(const TileSet& tiles, const Alexis& first, const Alexis& second,
                                   const Random& random);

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
