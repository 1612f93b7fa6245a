#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>

// The three searches of the textbooks, for any game. All three give the same value and the same move.
namespace damier::plain {

// A zero-sum game of two sides that move in turn; where a side may have to pass, passing is a move.
// Values are signed numbers, and are always for the side to move.
template <typename G>
concept Game = std::numeric_limits<typename G::Value>::is_signed &&
    requires(const G& game, const typename G::State& state, const typename G::Move& move) {
  // A range, in the order that settles ties. It is empty when, and only when, the game is over.
  { *game.moves(state).begin() } -> std::convertible_to<typename G::Move>;
  { game.after(state, move) } -> std::same_as<typename G::State>;
  // What a finished game is worth, and a guess for an unfinished one at the horizon.
  { game.outcome(state) } -> std::same_as<typename G::Value>;
  { game.estimate(state) } -> std::same_as<typename G::Value>;
};

// A game may push the horizon back: extension(state, moves) is asked at each unfinished position, before the depth
// is looked at, for the plies to add. It may keep a count in the state, which the rest of that line then inherits.
template <typename G>
concept Extends = requires(const G& game, typename G::State& state) {
  { game.extension(state, game.moves(state)) } -> std::same_as<int>;
};

template <Game G>
inline constexpr typename G::Value kInfinity = std::numeric_limits<typename G::Value>::max();

// A depth that no game reaches, so that no value is an estimate.
inline constexpr int kToTheEnd = 1'000'000;

template <Game G>
struct Result {
  typename G::Value value;
  std::optional<typename G::Move> best;  // The first of the best moves; none at the end or at the horizon.
  std::uint64_t nodes = 1;               // The positions visited.
};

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
