#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>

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

}  // namespace damier::plain
