#include <algorithm>

#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

std::vector<RankedMove> ranked_in(const EndgameTables& tables, const Game& game) {
  return rank_moves(tables, game, legal_moves(game.position()));
}

// The length of the game if the tables' best moves follow this one.
std::size_t plies_after(const EndgameTables& tables, Game game, Move move) {
  for (game.play(move); !game.ending();) game.play(ranked_in(tables, game).at(0).move);
  return game.moves().size();
}

// A position that has come before is a step towards a draw, and no new test.
double danger_after(const EndgameTables& tables, const Game& game, Move move) {
  const Position next = game.position().after(move);
  const MoveList replies = legal_moves(next);
  const auto loses = [&](Move reply) { return tables.outcome(next.after(reply)) == Outcome::win; };
  return static_cast<double>(std::ranges::count_if(replies, loses)) / static_cast<double>(replies.size() + 1) -
         static_cast<double>(std::ranges::count(game.positions(), next));
}

}  // namespace

Move toughest_move(const EndgameTables& tables, const Game& game) {
  std::vector<RankedMove> ranked = ranked_in(tables, game);
  const MoveWorth best = ranked.at(0).worth;
  if (best.in_game.outcome() == Outcome::loss)
    return std::ranges::max(ranked, {}, [&](const RankedMove& lost) { return plies_after(tables, game, lost.move); })
        .move;
  std::erase_if(ranked, [&](const RankedMove& other) { return other.worth != best; });
  return std::ranges::max(ranked, {}, [&](const RankedMove& tied) { return danger_after(tables, game, tied.move); })
      .move;
}

}  // namespace damier
