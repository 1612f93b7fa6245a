#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "training/arena/referee.hpp"
#include "training/games/sprt.hpp"

namespace damier::arena {

inline constexpr std::size_t kMaxEntrants = 64;

// Each may be empty, for none.
struct MatchFiles {
  Path pdn, json, log;
  Path state;  // What --resume reads.
};

struct MatchSettings {
  std::vector<Entrant> entrants;
  bool gauntlet = false;  // The first plays all the others, who do not meet.
  std::string openings_name;
  std::vector<Game> openings;  // In the order of play; after the last comes the first again.
  std::int64_t games = 0;      // For each pairing.
  std::optional<Sprt> sprt;
  Rulebook rulebook;
  int concurrency = 1;
  std::string event = "Damier arena";
  MatchFiles files;
  bool resume = false;
};

}  // namespace damier::arena
