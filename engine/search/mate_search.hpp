#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/search/time_manager.hpp"
#include "engine/search/tree_search.hpp"

namespace damier {

// A win or a loss in up to eight moves. A longer one would take too long to search at full width.
[[nodiscard]] constexpr bool is_short_mate(Score score) { return plies_to_end(score) <= 16; }

// A full-width search, which proves or disproves a win. The usual search is right when it sees the end of the game, but
// its reductions may hide a quicker one.
class MateSearch {
 public:
  MateSearch(const Game& game, TimeManager& time);

  // The search stops for good once it has used that many more.
  void allow_nodes(std::uint64_t nodes) { max_nodes_ = nodes_ + std::min(nodes, UINT64_MAX - nodes_); }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] bool stopped() const { return stopped_; }

  // Brings the quickest win within that many plies to the front, with its score and line. False if none was found.
  bool find_win(std::span<RootMove> moves, int max_plies);

  // The first `lines` of the moves are sorted by score, and no other is better. This gives each short mate among them
  // its exact distance, and its place to any move that is better after all. If the search is stopped, a mate that it
  // has not reached becomes a win or a loss without a distance.
  void prove_distances(std::span<RootMove> moves, std::size_t lines);

 private:
  void find_longest_defence(std::span<RootMove> moves);
  void bring_to_front(std::span<RootMove> moves, RootMove& best, int plies);
  [[nodiscard]] bool is_best(const Game& game, Move move, int plies);
  [[nodiscard]] bool wins_after(const Position& position, Move move, int king_steps, int plies);
  [[nodiscard]] bool wins(const Position& position, int king_steps, int plies);
  [[nodiscard]] std::uint64_t& cache_entry(std::uint64_t key) { return cache_[(key >> 32) & (cache_.size() - 1)]; }

  const Game& game_;
  TimeManager& time_;
  std::vector<Position> repeated_;
  std::vector<std::uint64_t> cache_;
  std::uint64_t nodes_ = 0, max_nodes_ = UINT64_MAX;
  bool stopped_ = false;
};

// Its result has its lines.
using UsualSearch = std::function<SearchResult(const Limits&, const Observer&)>;

// Looks for a win within that many moves, and stops when it has one or has shown that there is none. The usual search
// goes first, because it finds most wins sooner and gives the move to play if there is none.
[[nodiscard]] SearchResult search_for_mate(const Game& game, const MoveList& candidates, int moves, Limits limits,
                                           TimeManager& time, const Observer& observer, const UsualSearch& search);

}  // namespace damier
