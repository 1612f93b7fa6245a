#include "training/games/searcher.hpp"

#include <algorithm>

#include "engine/endgames/table_play.hpp"

namespace damier {
namespace {

constexpr int kPiecesToAdjudicate = 4;
constexpr int kKingStepsInKnownDraw = 6;

Kilobytes table_size_for(std::uint64_t nodes) { return Kilobytes{std::clamp<std::uint64_t>(nodes / 8, 32, 64 << 10)}; }

}  // namespace

Searcher::Searcher(const PackedNetwork& network, const EndgameTables& tables, std::uint64_t nodes,
                   const SearchParameters& tuning, Stop stop)
    : table_(table_size_for(nodes)),
      search_(network, table_, 1, &tables, tuning),
      limits_{.nodes = stop == Stop::at_once ? nodes : 8 * nodes + 100, .soft_nodes = nodes} {}

SearchResult Searcher::search(const Game& game) {
  const Observer nobody;
  TimeManager time({}, nobody);
  return search_.run(game, legal_moves(game.position()), limits_, 1, time, nobody);
}

std::optional<GameEnd> end_by_tables(const EndgameTables& tables, const Game& game) {
  if (const std::optional<Result> known = result_by_tables(tables, game)) return GameEnd(*known, Termination::tables);
  return std::nullopt;
}

GameRules adjudication_rules(const EndgameTables& tables) {
  return {.adjudicate = [&tables](const Game& game) -> std::optional<GameEnd> {
    const Position& position = game.position();
    if (position.occupied().count() <= kPiecesToAdjudicate) return end_by_tables(tables, game);
    const int king_steps = game.king_steps();
    if (king_steps == kKingStepsInKnownDraw && tables.outcome(position) == Outcome::draw)
      return GameEnd(Result::draw, Termination::tables);
    if (king_steps < kKingStepsToDraw / 2) return std::nullopt;
    return end_by_tables(tables, game).value_or(GameEnd(Result::draw, Termination::shuffling));
  }};
}

}  // namespace damier
