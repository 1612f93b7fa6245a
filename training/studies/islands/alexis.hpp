#pragma once

#include <string>

#include "training/studies/islands/tiles.hpp"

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

}  // namespace damier::studies::islands
