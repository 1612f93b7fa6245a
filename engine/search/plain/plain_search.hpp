#pragma once

#include <algorithm>

#include "engine/search/plain/game_concept.hpp"

// The three searches of the textbooks, for any game. All three give the same value and the same move.
namespace damier::plain {

namespace detail {

// The value of a position where the line stops, or nothing if it goes on, perhaps with a greater depth.
template <Game G, typename Moves>
std::optional<typename G::Value> leaf_value(const G& game, typename G::State& state, const Moves& moves, int& depth) {
  if (moves.begin() == moves.end()) return game.outcome(state);
  if constexpr (Extends<G>) depth += game.extension(state, moves);
  if (depth <= 0) return game.estimate(state);
  return std::nullopt;
}

}  // namespace detail

// Every value is for the side that moves at the root, which takes the greatest while the other takes the least.
template <Game G>
Result<G> minimax(const G& game, typename G::State state, int depth, bool maximising = true) {
  const auto moves = game.moves(state);
  if (const auto value = detail::leaf_value(game, state, moves, depth)) return {maximising ? *value : -*value};
  Result<G> result{};
  for (const auto& move : moves) {
    const Result<G> reply = minimax(game, game.after(state, move), depth - 1, !maximising);
    result.nodes += reply.nodes;
    if (result.best && (maximising ? reply.value <= result.value : reply.value >= result.value)) continue;
    result.value = reply.value;
    result.best = move;
  }
  return result;
}

// One side's gain is the other's loss, so both take the greatest of the negated values.
template <Game G>
Result<G> negamax(const G& game, typename G::State state, int depth) {
  const auto moves = game.moves(state);
  if (const auto value = detail::leaf_value(game, state, moves, depth)) return {*value};
  Result<G> result{};
  for (const auto& move : moves) {
    const Result<G> reply = negamax(game, game.after(state, move), depth - 1);
    result.nodes += reply.nodes;
    if (result.best && -reply.value <= result.value) continue;
    result.value = -reply.value;
    result.best = move;
  }
  return result;
}

// Fail-soft: a value between alpha and beta is exact, one at or below alpha is an upper bound, and one at or above
// beta a lower bound. Only a strictly better move replaces the best, since an equal value may be a mere bound.
template <Game G>
Result<G> alpha_beta(const G& game, typename G::State state, int depth, typename G::Value alpha = -kInfinity<G>,
                     typename G::Value beta = kInfinity<G>) {
  const auto moves = game.moves(state);
  if (const auto value = detail::leaf_value(game, state, moves, depth)) return {*value};
  Result<G> result{};
  for (const auto& move : moves) {
    const Result<G> reply = alpha_beta(game, game.after(state, move), depth - 1, -beta, -alpha);
    result.nodes += reply.nodes;
    if (result.best && -reply.value <= result.value) continue;
    result.value = -reply.value;
    result.best = move;
    if (result.value >= beta) break;
    alpha = std::max(alpha, result.value);
  }
  return result;
}

}  // namespace damier::plain
