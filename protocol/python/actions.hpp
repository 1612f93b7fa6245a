#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "engine/rules/game.hpp"

// A game as reinforcement learning sees it. All is seen by the side to move, as if it were Black.
namespace damier::python {

// 32 times the direction, plus the index of the square from which a piece steps or makes one hop of a jump.
using Action = std::int64_t;
inline constexpr std::size_t kActions = kDirections.size() * kSquareCount;

// Four sets of squares, with a byte of 0 or 1 for each square.
struct Planes {
  static constexpr std::size_t kCount = 4;

  Planes() {}  // Not "= default", with which a vector would clear them first.
  std::array<std::uint8_t, kCount * kSquareCount> bytes;
};

[[nodiscard]] std::vector<Action> actions_of(Move move, Colour mover);

// The mover's men and kings, then the other side's.
void write_observation(const Position& view, Planes& planes);

// A game that is played an action at a time.
class ActionGame {
 public:
  ActionGame() { look(); }

  // Without the hops of an unfinished jump.
  [[nodiscard]] const Game& game() const { return game_; }
  void start(const Game& opening);
  // A legal move, when no jump is unfinished.
  void play(Move move);

  // The game's last position and move, which in a large batch have left the cache.
  void prefetch() const {
    __builtin_prefetch(&game_.position());
    __builtin_prefetch(std::to_address(game_.moves().end()));
  }

  // With the hops of an unfinished jump.
  [[nodiscard]] const Position& view() const { return view_; }
  [[nodiscard]] bool allows(Action action) const;
  // A plane for each direction.
  void write_mask(Planes& planes) const;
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
