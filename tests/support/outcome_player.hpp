#pragma once

#include "engine/network/network_file.hpp"
#include "engine/search/full_search.hpp"

namespace damier {

// The engine's search, with the distances of all tables turned off.
class OutcomePlayer {
 public:
  explicit OutcomePlayer(const Path& folder = {}, int hash_megabytes = 1)
      : table_(hash_megabytes), tables_({.folder = folder, .distances = false}) {}

  // As the engine does, it also forgets the history of its moves.
  void new_game() {
    table_.clear();
    search_.emplace(network_, table_, 1, &tables_);
  }
  [[nodiscard]] bool remembers(const Position& position) const { return table_.probe(position.hash()).has_value(); }
  SearchResult search(const Game& game, const Limits& limits, int lines = 1, const Observer& observer = {}) {
    TimeManager time(budget_for(limits, {}), observer);
    return search_->run(game, legal_moves(game.position()), limits, lines, time, observer);
  }

 private:
  PackedNetwork network_{default_network().network};
  TranspositionTable table_;
  EndgameTables tables_;
  std::optional<FullSearch> search_{std::in_place, network_, table_, 1, &tables_};
};

}  // namespace damier
