#pragma once

#include <map>
#include <set>

#include "engine/proof/prover.hpp"

namespace damier {

// Walks a whole proof by the rules and the tables. The prover is asked only which move to make, and is not believed.
class ProofChecker {
 public:
  ProofChecker(Prover& prover, Claim claim) : prover_(prover), claim_(claim) {}

  bool holds(const Position& position) {
    Game game(position);
    return claim_.at_least == Outcome::win ? wins(game) : never_loses(position);
  }

  std::size_t positions() const { return seen_.size(); }

 private:
  using Key = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, Colour, int>;

  static Key key_of(const Game& game) {
    const Position& position = game.position();
    return {position.own.bits(), position.other.bits(), position.kings.bits(), position.side, game.king_steps()};
  }

  std::optional<bool> verdict(const Game& game) const {
    const Colour mover = game.position().side;
    std::optional<Outcome> outcome;
    if (const std::optional<Ending> ending = game.ending())
      outcome = outcome_for(mover, ending->result);
    else if (game.king_steps() == 0)
      outcome = prover_.tables().outcome(game.position());
    if (!outcome) return std::nullopt;
    return (mover == claim_.prover ? *outcome : opposite(*outcome)) >= claim_.at_least;
  }

  // All of the defender's moves, or the one that the prover names.
  std::vector<Move> moves_in(Game& game) {
    const MoveList legal = legal_moves(game.position());
    if (game.position().side != claim_.prover) return {legal.begin(), legal.end()};
    std::map<int, Move> by_length{{INT32_MAX, legal[0]}};
    for (const Move move : legal) {
      game.play(move);
      if (const std::optional<int> length = prover_.proof_length(game, claim_)) by_length.emplace(*length, move);
      game.undo();
    }
    return {by_length.begin()->second};
  }

  // Every line ends in a win, within the 80 plies and before any third occurrence.
  bool wins(Game& game) {
    if (const std::optional<bool> known = verdict(game)) return *known;
    if (!seen_.insert(key_of(game)).second) return true;
    for (const Move move : moves_in(game)) {
      game.play(move);
      if (!wins(game)) return false;
      game.undo();
    }
    return true;
  }

  // The defender cannot get out of a set of positions, none of which is lost.
  bool never_loses(const Position& start) {
    for (std::vector<Position> waiting{start}; !waiting.empty();) {
      Game game(waiting.back());
      waiting.pop_back();
      const std::optional<bool> known = verdict(game);
      if (known == false) return false;
      if (known || !seen_.insert(key_of(game)).second) continue;
      for (const Move move : moves_in(game)) waiting.push_back(game.position().after(move));
    }
    return true;
  }

  Prover& prover_;
  Claim claim_;
  std::set<Key> seen_;
};

}  // namespace damier
