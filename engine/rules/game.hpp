#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/rules/legal_moves.hpp"

namespace damier {

inline constexpr int kOccurrencesToDraw = 3;  // WCDF 1.32.1
inline constexpr int kKingStepsToDraw = 80;   // WCDF 1.32.2: forty moves each, counted here in plies.

enum class Result : std::uint8_t { black_wins, white_wins, draw };

[[nodiscard]] constexpr Result win_for(Colour colour) {
  return colour == Colour::black ? Result::black_wins : Result::white_wins;
}

struct Ending {
  enum class Cause : std::uint8_t { no_move, repetition, no_progress };
  Result result;
  Cause cause;

  bool operator==(const Ending&) const = default;
};

// A first position and the moves since: all that the draw rules need.
class Game {
 public:
  explicit Game(const Position& start = Position::start()) : positions_{start} {}

  // The move must be legal. Play may go on past a draw, which over the board has to be claimed.
  void play(Move move);
  // There must be a move to take back.
  void undo();

  [[nodiscard]] const Position& start() const { return positions_.front(); }
  [[nodiscard]] const Position& position() const { return positions_.back(); }
  [[nodiscard]] std::span<const Position> positions() const { return positions_; }
  [[nodiscard]] std::span<const Move> moves() const { return moves_; }

  // The plies since a capture or a man's move.
  [[nodiscard]] int king_steps() const;

  // How the present position ends the game, if it does. A loss comes before a draw.
  [[nodiscard]] std::optional<Ending> ending() const;

 private:
  std::vector<Position> positions_;
  std::vector<Move> moves_;
};

[[nodiscard]] inline Game after(Game game, Move move) {
  game.play(move);
  return game;
}

}  // namespace damier
