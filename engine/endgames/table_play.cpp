#include "engine/endgames/table_play.hpp"

#include <algorithm>

namespace damier {
namespace {

// The loser's own man's move or capture is no progress for the winner, so the count goes on past it. Otherwise any
// king's step would seem the longer defence, even one that gives the king away.
TableValue with_defence_after(const EndgameTables& tables, const Position& position, Move move, TableValue value) {
  if (value.outcome() != Outcome::loss || position.is_king_step(move)) return value;
  return {Outcome::loss, 1 + tables.value(position.after(move)).value_or(TableValue()).distance()};
}

// Applies the draw rules to a move. It is then proved, or its distance is over `plies`.
void apply_draw_rules(RankedMove& ranked, ValuesInGame& values, const Game& game, int plies) {
  const Position& position = game.position();
  if (!position.is_king_step(ranked.move)) return;
  ValuesInGame::Estimate estimate{ranked.worth.without_past};
  if (values.may_repeat_from(position)) {
    estimate = values.estimate(position.after(ranked.move), plies - 1);
    estimate.value = estimate.value.before_king_step();
  }
  ranked.worth.in_game = estimate.value.after_king_steps(game.king_steps());
  ranked.is_proved = estimate.is_proved || ranked.worth.in_game.outcome() == Outcome::draw;
}

// The most that a move can turn out to be worth.
MoveWorth upper_bound_of(const RankedMove& ranked) {
  if (ranked.is_proved) return ranked.worth;
  return {std::max(ranked.worth.in_game, TableValue()), ranked.worth.without_past};
}

}  // namespace

std::vector<RankedMove> rank_moves(const EndgameTables& tables, const Game& game, const MoveList& moves) {
  ValuesInGame values(tables, game);
  return rank_moves(values, game, moves, moves.size());
}

std::vector<RankedMove> rank_moves(ValuesInGame& values, const Game& game, const MoveList& moves, std::size_t wanted) {
  const EndgameTables& tables = values.tables();
  const Position& position = game.position();
  if (position.occupied().count() > tables.max_pieces()) return {};
  std::vector<RankedMove> ranked;
  for (const Move move : moves) {
    const std::optional<TableValue> value = tables.value(position, move);
    if (!value) return {};
    const TableValue worth =
        values.is_repeated(position.after(move)) ? TableValue() : with_defence_after(tables, position, move, *value);
    ranked.push_back({move, {game.king_steps() < kKingStepsToDraw ? worth : TableValue(), worth}});
    apply_draw_rules(ranked.back(), values, game, 0);
  }
  for (;;) {
    std::ranges::stable_sort(ranked, std::greater{}, upper_bound_of);
    const std::span<RankedMove> best = std::span(ranked).first(std::min(wanted, ranked.size()));
    const auto doubtful = std::ranges::find(best, false, &RankedMove::is_proved);
    if (doubtful == best.end() || values.has_given_up()) return ranked;
    apply_draw_rules(*doubtful, values, game, doubtful->worth.in_game.distance());
  }
}

std::optional<Result> result_by_tables(const EndgameTables& tables, const Game& game) {
  if (const std::optional<Ending> ending = game.ending()) return ending->result;
  const Position& position = game.position();
  std::optional<Outcome> outcome = tables.outcome(position);
  if (outcome && outcome != Outcome::draw && game.king_steps() > 0) {
    ValuesInGame values(tables, game);
    const std::vector<RankedMove> ranked = rank_moves(values, game, legal_moves(position), 1);
    if (ranked.empty() || !ranked.front().is_proved) return std::nullopt;
    outcome = ranked.front().worth.in_game.outcome();
  }
  if (!outcome) return std::nullopt;
  if (outcome == Outcome::draw) return Result::draw;
  return win_for(outcome == Outcome::win ? position.side : opponent(position.side));
}

}  // namespace damier
