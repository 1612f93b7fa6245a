#pragma once

#include <vector>

#include "engine/support/random.hpp"
#include "training/studies/reversi/reversi.hpp"

// The paper's strategy: play the move after which one's discs weigh the most against the other's.
namespace damier::studies::reversi {

// The sets of squares that the board's symmetries exchange, in the order of their first squares.
[[nodiscard]] std::vector<Squares> square_classes(const Board& board);

// Equal moves are told apart by looking deeper, as the paper asks, or the first is played, or any of them.
enum class Ties { deeper, first, any };

struct WeightedStrategy {
  Board board;
  std::vector<Squares> classes;
  std::vector<float> weights;  // One a class.
  Ties ties = Ties::deeper;
  int depth = 1;

  // The paper's weights: 3 in a corner of the board's square, 2 on its sides, and 1 within.
  [[nodiscard]] static WeightedStrategy of_the_paper(const Board& board, Ties ties = Ties::deeper, int depth = 1);

  // The moves that it may play: one, unless ties are left open, and none when the game is over.
  [[nodiscard]] Moves choices(const Position& position) const;
};

// The games of a strategy against every possible reply.
struct StrategyTree {
  int wins = 0, draws = 0, losses = 0;
  double win_chance = 0, draw_chance = 0;  // When each choice in the tree is made at random.

  [[nodiscard]] int games() const { return wins + draws + losses; }
  [[nodiscard]] double score() const { return win_chance + draw_chance / 2; }
};

[[nodiscard]] StrategyTree against_every_reply(const WeightedStrategy& strategy, Side side, const Position& root);

// The share of the points over two games, one on each side, from one random opening.
[[nodiscard]] double play_pair(const WeightedStrategy& strategy, const WeightedStrategy& rival, Random random);

}  // namespace damier::studies::reversi
