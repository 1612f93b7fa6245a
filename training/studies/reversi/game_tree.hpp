#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "training/studies/reversi/reversi.hpp"

namespace damier::studies::reversi {

// What becomes of every game from a position.
struct GameCounts {
  std::uint64_t first_wins = 0, second_wins = 0, draws = 0;
  std::uint64_t blocked = 0;                   // Games that end with an empty square.
  std::uint64_t first_ends_alone = 0;          // Games whose last three discs are all placed by the first player.
  int shortest = 0;                            // In discs placed since the start.
  std::optional<int> lowest_drawn_score;       // In discs a side.
  double first_chance = 0, second_chance = 0;  // Of winning, when both sides move at random.

  [[nodiscard]] std::uint64_t games() const { return first_wins + second_wins + draws; }
};

// Walks the tree a disc at a time. Lines that meet in one position, or in images of it, go on as one with their
// count, which turns the billions of games on the cross into millions of positions.
// `on_layer` is told how many squares are still empty, and how many positions that leaves.
[[nodiscard]] GameCounts count_games(const Board& board, const Position& root,
                                     const std::function<void(int, std::size_t)>& on_layer = {});

struct PerfectPlay {
  std::vector<Square> line;
  Position end;
  std::uint64_t nodes;  // Of the search from the root.
};

// Both sides play for the greatest lead in discs.
[[nodiscard]] PerfectPlay perfect_play(const Board& board, const Position& root);

struct Predecessors {
  // The paper's count: for each disc outside the centre, the product of its runs' lengths, less one. It includes
  // boards on which that disc would have turned more than it did.
  std::uint64_t by_formula = 0;
  std::vector<Position> legal;
};

// The positions from which `placer` comes to these discs by placing one.
[[nodiscard]] Predecessors predecessors(const Position& position, Side placer);

// Every position of every game, on a small board.
[[nodiscard]] std::set<Position> reachable_positions(const Board& board);

}  // namespace damier::studies::reversi
