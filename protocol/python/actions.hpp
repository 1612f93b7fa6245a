#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/game.hpp"

// A game as reinforcement learning sees it. All is seen by the side to move, as if it were Black.
namespace damier::python {

// 32 times the direction, plus the index of the square from which a piece steps or makes one hop of a jump.
using Action = std::int64_t;
inline constexpr std::size_t kActions = kDirections.size() * kSquareCount;
// An observation has a plane of 32 squares each for the mover's men and kings, and the other side's men and kings.
inline constexpr std::size_t kPlanes = 4, kObservationSize = kPlanes * kSquareCount;

[[nodiscard]] std::vector<Action> actions_of(Move move, Colour mover);

// A byte of 0 or 1 for each of them.
void write_observation(const Position& view, std::span<std::uint8_t, kObservationSize> bytes);

// A game that is played an action at a time.
class ActionGame {
 public:
  ActionGame() { look(); }

  // Without the hops of an unfinished jump.
  [[nodiscard]] const Game& game() const { return game_; }
  void start(const Game& opening);
  // A legal move, when no jump is unfinished.
  void play(Move move);

  // With them.
  [[nodiscard]] const Position& view() const { return view_; }
  [[nodiscard]] bool allows(Action action) const;
  void write_mask(std::span<std::uint8_t, kActions> bytes) const;
  // The game must have a move.
  [[nodiscard]] Action random_action(Random& random) const;
  // It must be allowed. Returns whether it has finished a move.
  bool act(Action action);

 private:
  void look();

  Game game_;
  std::optional<Move> unfinished_jump_;
  Position view_;
  std::array<Squares, kDirections.size()> movers_;  // For each direction, the pieces of the view that may go that way.
};

}  // namespace damier::python
