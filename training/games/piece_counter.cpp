#include "training/games/piece_counter.hpp"

#include <numeric>

#include "engine/search/paper/plain_checkers.hpp"
#include "engine/search/plain/plain_search.hpp"
#include "training/games/game_loop.hpp"
#include "training/games/openings.hpp"

namespace damier {
namespace {

struct PieceCount {
  float operator()(const Position& position) const {
    constexpr float kAboveAnyLead = 32;
    return material_lead(position) / kAboveAnyLead;
  }
};

}  // namespace

MoveChooser piece_counter(Horizon horizon, Random random) {
  return [horizon, random](const Game& game) mutable {
    const PlainCheckers<PieceCount> checkers{{}, horizon.max_forced, horizon.quiescence};
    MoveList moves = legal_moves(game.position());
    random.shuffle(moves);
    Move best = moves[0];
    float best_value = -2;
    for (const Move move : moves) {
      const float value =
          -plain::alpha_beta(checkers, {game.position().after(move)}, horizon.depth - 1, -2.0F, -best_value).value;
      if (value <= best_value) continue;
      best = move;
      best_value = value;
    }
    return best;
  };
}

GamePair play_piece_counter(const MoveChooser& player, std::size_t pair, Horizon horizon, const GameRules& rules,
                            const Random& random) {
  static const std::vector<Game> ballots = three_move_ballots();
  std::vector<std::size_t> order(ballots.size());
  std::iota(order.begin(), order.end(), 0);
  random.fork("ballots").shuffle(order);
  const Game& opening = ballots[order[pair % order.size()]];
  const MoveChooser counter = piece_counter(horizon, random.fork(pair));
  return {play_game(opening, player, counter, rules), play_game(opening, counter, player, rules)};
}

}  // namespace damier
