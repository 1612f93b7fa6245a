#include "tests/support/table_opponent.hpp"

#include <algorithm>

namespace damier {
namespace {

double share_of_losing_replies(const EndgameTables& tables, const Position& position) {
  const MoveList replies = legal_moves(position);
  const auto loses = [&](Move reply) { return tables.outcome(position.after(reply)) == Outcome::win; };
  return static_cast<double>(std::ranges::count_if(replies, loses)) / static_cast<double>(replies.size() + 1);
}

}  // namespace

Move toughest_move(const EndgameTables& tables, const Game& game) {
  std::vector<RankedMove> ranked = rank_moves(tables, game, legal_moves(game.position()));
  const MoveWorth best = ranked.at(0).worth;
  std::erase_if(ranked, [&](const RankedMove& other) { return other.worth != best; });
  const auto danger = [&](const RankedMove& tied) {
    const Position next = game.position().after(tied.move);
    // A position that has come before is a step towards a draw, and no new test.
    return share_of_losing_replies(tables, next) - static_cast<double>(std::ranges::count(game.positions(), next));
  };
  return std::ranges::max(ranked, {}, danger).move;
}

}  // namespace damier
