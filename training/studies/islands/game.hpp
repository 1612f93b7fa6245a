#pragma once

#include <string>

#include "engine/support/random.hpp"
#include "training/studies/islands/tiles.hpp"

// The automata, and a game between two of them.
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

}  // namespace damier::studies::islands
