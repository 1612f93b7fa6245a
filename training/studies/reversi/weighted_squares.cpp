#include "training/studies/reversi/weighted_squares.hpp"

#include <algorithm>

#include "engine/search/plain/plain_search.hpp"

namespace damier::studies::reversi {
namespace {

constexpr int kOpeningPlies = 6;

// Reversi as the strategy sees it: even a finished game is worth its weights.
struct WeightedReversi : Reversi {
  using Value = double;
  const WeightedStrategy* strategy;

  [[nodiscard]] double outcome(const Position& position) const { return estimate(position); }
  [[nodiscard]] double estimate(const Position& position) const {
    double sum = 0;
    for (std::size_t index = 0; index < strategy->classes.size(); ++index) {
      const Squares squares = strategy->classes[index];
      const int lead = std::popcount(position.mover & squares) - std::popcount(position.other & squares);
      sum += static_cast<double>(strategy->weights[index]) * lead;
    }
    return sum;
  }
};

Moves best_of(const WeightedStrategy& strategy, const Position& position, const Moves& moves, int depth) {
  const WeightedReversi game{{strategy.board}, &strategy};
  Moves best;
  double best_value = -plain::kInfinity<WeightedReversi>;
  for (const Square move : moves) {
    const double value = -plain::alpha_beta(game, position.after(move), depth - 1).value;
    if (value > best_value) best.clear();
    best_value = std::max(best_value, value);
    if (value == best_value) best.push_back(move);
  }
  return best;
}

void walk_replies(const WeightedStrategy& strategy, Side side, const Position& position, double chance,
                  StrategyTree& tree) {
  const Moves moves = position.side == side ? strategy.choices(position) : legal_moves(strategy.board, position);
  for (const Square move : moves)
    walk_replies(strategy, side, position.after(move), chance / static_cast<double>(moves.size()), tree);
  if (!moves.empty()) return;
  const int lead = position.lead_of(side);
  ++(lead > 0 ? tree.wins : lead < 0 ? tree.losses : tree.draws);
  if (lead >= 0) (lead > 0 ? tree.win_chance : tree.draw_chance) += chance;
}

}  // namespace

std::vector<Squares> square_classes(const Board& board) {
  std::vector<Squares> classes;
  for (Squares left = board.squares; left != 0; left &= ~classes.back()) {
    classes.push_back(0);
    for (const Squares image : images(only(std::countr_zero(left)))) classes.back() |= image;
  }
  return classes;
}

WeightedStrategy WeightedStrategy::of_the_paper(const Board& board, Ties ties, int depth) {
  WeightedStrategy strategy{board, square_classes(board), {}, ties, depth};
  for (const Squares squares : strategy.classes) {
    const Square first = std::countr_zero(squares);
    const int sides = int{first / 8 == board.margin()} + int{first % 8 == board.margin()};
    strategy.weights.push_back(static_cast<float>(1 + sides));
  }
  return strategy;
}

Moves WeightedStrategy::choices(const Position& position) const {
  // Images of one move tie at any depth, so the looking must end: with the game, or on a large board after two plies.
  const int max_depth = depth + (ties != Ties::deeper ? 0 : board.is_small() ? 20 : 2);
  Moves moves = legal_moves(board, position);
  for (int plies = depth; plies <= max_depth && moves.size() > 1; ++plies)
    moves = best_of(*this, position, moves, plies);
  return ties == Ties::any || moves.empty() ? moves : Moves{moves.front()};
}

StrategyTree against_every_reply(const WeightedStrategy& strategy, Side side, const Position& root) {
  StrategyTree tree;
  walk_replies(strategy, side, root, 1, tree);
  return tree;
}

double play_pair(const WeightedStrategy& strategy, const WeightedStrategy& rival, Random random) {
  Position opening = kStart;
  Moves moves;
  for (int ply = 0; ply < kOpeningPlies && !(moves = legal_moves(strategy.board, opening)).empty(); ++ply)
    opening = opening.after(random.pick(moves));
  double points = 0;
  for (const Side side : {Side::first, Side::second}) {
    Position position = opening;
    while (!(moves = (position.side == side ? strategy : rival).choices(position)).empty())
      position = position.after(random.pick(moves));
    const int lead = position.lead_of(side);
    points += lead > 0 ? 1 : lead < 0 ? 0 : 0.5;
  }
  return points / 2;
}

}  // namespace damier::studies::reversi
