#pragma once

#include "engine/search/full_search.hpp"
#include "engine/search/level.hpp"

namespace damier::python {

// Searches that remember nothing, so that an answer depends neither on the threads nor on what was asked before.
struct FreshSearch {
  const PackedNetwork& network;
  const EndgameTables& tables;
  Limits limits;  // With a depth or nodes.
  Observer observer;

  [[nodiscard]] SearchResult at_full_strength(const Game& game) const;
  // The game must have a move.
  [[nodiscard]] Move move_at_level(int level, const Game& game, const Random& random) const;
};

}  // namespace damier::python
