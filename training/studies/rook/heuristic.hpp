#pragma once

#include "engine/search/plain/plain_search.hpp"
#include "training/studies/rook/chess.hpp"

namespace damier::studies::rook {

// The paper's evaluation, which White wants low: the squares that Black's king may step to, less 250 for a check;
// -500 for mate, and 500 for stalemate. The loss of the rook, which the paper's code cannot see, is 500 too.
[[nodiscard]] int evaluate(const Position& position);

// The ending for the plain search, with that evaluation.
struct RookEnding {
  struct State {
    Position position;
    int ply = 0;
  };
  using Move = Position;
  using Value = int;

  // To the paper all mates in sight are equal, so it may put one off for ever.
  bool prefers_quick_mates = false;

  [[nodiscard]] static Moves moves(const State& state) { return legal_moves(state.position); }
  [[nodiscard]] static State after(const State& state, const Position& move) { return {move, state.ply + 1}; }
  [[nodiscard]] int outcome(const State& state) const {
    return estimate(state) + (prefers_quick_mates && is_mate(state.position) ? state.ply : 0);
  }
  [[nodiscard]] static int estimate(const State& state) {
    return state.position.white_to_move ? -evaluate(state.position) : evaluate(state.position);
  }
};
static_assert(plain::Game<RookEnding>);

}  // namespace damier::studies::rook
