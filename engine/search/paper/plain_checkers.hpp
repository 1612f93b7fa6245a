#pragma once

#include "engine/rules/legal_moves.hpp"
#include "engine/search/plain/plain_search.hpp"

namespace damier {

// Checkers with the paper's rule for forced moves, as a game for the plain searches.
// `Estimate` gives the worth of a position to its mover, within [-1, 1].
template <typename Estimate>
struct PlainCheckers {
  using Move = damier::Move;
  using Value = float;
  struct State {
    Position position;
    int forced = 0;  // The moves of this line that were the only ones.
  };

  Estimate worth;
  int max_forced;
  bool quiescence = false;

  [[nodiscard]] MoveList moves(const State& state) const { return legal_moves(state.position); }
  [[nodiscard]] State after(const State& state, Move move) const { return {state.position.after(move), state.forced}; }
  [[nodiscard]] Value outcome(const State& /*state*/) const { return -1; }
  [[nodiscard]] Value estimate(const State& state) const {
    if (!quiescence || !must_capture(state.position)) return worth(state.position);
    Value best = -1;
    for (const Move jump : moves(state)) best = std::max(best, -plain::alpha_beta(*this, after(state, jump), 0).value);
    return best;
  }
  [[nodiscard]] int extension(State& state, const MoveList& moves) const {
    return moves.size() == 1 && state.forced < max_forced && state.forced++ % 2 == 0 ? 2 : 0;
  }
};

}  // namespace damier
