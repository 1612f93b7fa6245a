#include "engine/endgames/table_play.hpp"

#include <algorithm>

namespace damier {
namespace {

bool would_come_a_third_time(const Position& position, std::span<const Position> past) {
  return std::ranges::count(past, position) + 1 >= kOccurrencesToDraw;
}

// A repetition further off is avoided when it comes this near. A side that always shortens its distance meets none.
bool allows_repetition(const Position& next, Outcome outcome, std::span<const Position> past) {
  if (would_come_a_third_time(next, past)) return true;
  return outcome == Outcome::win && std::ranges::any_of(legal_moves(next), [&](Move reply) {
           return would_come_a_third_time(next.after(reply), past);
         });
}

// The loser's own man's move or capture is no progress for the winner, so the count goes on past it. Otherwise any
// king's step would seem the longer defence, even one that gives the king away.
TableValue with_defence_after(const EndgameTables& tables, const Position& position, Move move, TableValue value) {
  if (value.outcome() != Outcome::loss || position.is_king_step(move)) return value;
  return {Outcome::loss, 1 + tables.value(position.after(move)).value_or(TableValue()).distance()};
}

}  // namespace

std::vector<RankedMove> rank_moves(const EndgameTables& tables, const Game& game, const MoveList& moves) {
  const Position& position = game.position();
  if (position.occupied().count() > tables.most_pieces()) return {};
  const int spent = game.king_steps();
  std::vector<RankedMove> ranked;
  for (const Move move : moves) {
    const std::optional<TableValue> value = tables.value(position, move);
    if (!value) return {};
    const bool repeats = allows_repetition(position.after(move), value->outcome(), game.positions().last(spent + 1));
    const bool drawn_by_rule = repeats || value->after_king_steps(spent) != *value;
    const TableValue worth = with_defence_after(tables, position, move, *value);
    ranked.push_back({move, {drawn_by_rule ? TableValue() : worth, worth}});
  }
  std::ranges::stable_sort(ranked, std::greater{}, &RankedMove::worth);
  return ranked;
}

std::optional<Result> result_by_tables(const EndgameTables& tables, const Game& game) {
  if (const std::optional<Ending> ending = game.ending()) return ending->result;
  const Position& position = game.position();
  std::optional<Outcome> outcome = tables.outcome(position);
  if (outcome && outcome != Outcome::draw && game.king_steps() > 0) {
    const std::vector<RankedMove> ranked = rank_moves(tables, game, legal_moves(position));
    outcome = ranked.empty() ? std::nullopt : std::optional(ranked.front().worth.in_game.outcome());
  }
  if (!outcome) return std::nullopt;
  if (outcome == Outcome::draw) return Result::draw;
  return win_for(outcome == Outcome::win ? position.side : opponent(position.side));
}

}  // namespace damier
