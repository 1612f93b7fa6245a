#pragma once

#include <optional>
#include <vector>

#include "engine/search/plain/plain_search.hpp"
#include "engine/support/random.hpp"
#include "training/studies/rook/chess.hpp"

// The two ways to play the ending, exactly and by the paper's search, and games between them.
namespace damier::studies::rook {

// The exact solution, by retrograde analysis from the mates.
class MateTable {
 public:
  MateTable();

  // White's moves until mate, with best play on both sides. There is none in a drawn position.
  [[nodiscard]] std::optional<int> moves_to_mate(const Position& position) const;
  // The first of the moves that mate soonest, or for Black that draw or last longest. There must be a move.
  [[nodiscard]] Position best_move(const Position& position) const;

 private:
  static constexpr std::uint8_t kNever = 255;
  [[nodiscard]] int plies(const Position& position) const;

  std::vector<std::uint8_t> plies_;
};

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

enum class Player {
  paper,     // The paper's search. Of equal moves it plays the first.
  shuffled,  // The same, but it plays any of them.
  quick,     // As shuffled, but of two mates it prefers the nearer.
  perfect,
  random,
};

enum class Ending { mate, stalemate, rook_taken, repetition, fifty_moves };

struct Playout {
  std::vector<Position> positions;  // From the start.
  Ending ending;

  [[nodiscard]] int white_moves() const {
    return static_cast<int>(positions.size() - (positions.front().white_to_move ? 0 : 1)) / 2;
  }
};

// Plays until mate or a draw, which the third occurrence of a position is, and so are fifty moves a side.
[[nodiscard]] Playout play_out(const MateTable& table, const Position& start, Player white, Player black, int depth,
                               Random random);

}  // namespace damier::studies::rook
