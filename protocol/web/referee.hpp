#pragma once

#include <optional>

#include "engine/engine.hpp"

namespace damier::web {

// What a problem asks of the person.
struct Task {
  Colour player = Colour::black;
  std::optional<Outcome> goal;  // A win or a draw. Empty if no result is stated or proved.
};

struct PosedProblem {
  Task task;
  bool refutes_stated = false;
  std::optional<Move> defence;  // Its first move, where that is not the player's.
};

// What a ruling rests on. With none, nothing was found against the move.
enum class Basis : std::uint8_t { none, search, proof };

struct Ruling {
  enum class Kind : std::uint8_t { fails, keeps, solves };

  Kind kind = Kind::keeps;
  Basis basis = Basis::none;
  Outcome goal = Outcome::win;  // The one that the move was held to.
  std::size_t plies_back = 0;   // To take back: more than one if an earlier move is now proved to have failed.
  std::optional<Move> defence;
};

// A draw counts as held after so many of the player's moves.
inline constexpr std::size_t kMovesToHold = 12;

// Judges a person's moves in a problem, and defends. Each answer depends only on the question and the tables.
class Referee {
 public:
  // The nodes are for a first proof. A ruling that would rest on the search gets several times as many.
  Referee(Engine& engine, std::uint64_t nodes) : engine_(engine), nodes_(nodes) {}

  // The player has the side that wins, and else the side to move. A proof overrules the stated result.
  [[nodiscard]] PosedProblem pose(const Position& start, std::optional<Result> stated);

  // Of the game's last move, which is the player's. Only a proof can fail a move that is trusted.
  [[nodiscard]] Ruling judge(const Game& game, const Task& task, bool is_trusted);

 private:
  struct Opinion {
    Move best;
    int chance;  // That the claim holds, in thousandths.
  };

  [[nodiscard]] Solution prove(const Game& game, std::uint64_t max_nodes,
                               const std::function<bool(const Solution&)>& is_enough);
  [[nodiscard]] Solution settle(const Game& game, Claim claim);
  [[nodiscard]] Opinion ask_search(const Game& game, Claim claim, std::uint64_t nodes);
  [[nodiscard]] Outcome goal_in(const Game& game);
  [[nodiscard]] Ruling refusal_by_proof(Game game, Claim claim);
  [[nodiscard]] Ruling weigh(const Game& game, Claim claim, bool is_trusted, bool may_solve);

  Engine& engine_;
  std::uint64_t nodes_;
};

}  // namespace damier::web
