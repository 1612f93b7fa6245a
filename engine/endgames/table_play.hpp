#pragma once

#include <optional>
#include <vector>

#include "engine/endgames/endgame_tables.hpp"

// What the tables say about a game, whose past counts through the draw rules.
namespace damier {

struct MoveWorth {
  TableValue in_game;
  // As if the game began here. Among draws by rule it tells which still press, or hold without the rule's help.
  TableValue without_past;

  auto operator<=>(const MoveWorth&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};

struct RankedMove {
  Move move;
  MoveWorth worth;
};

// The moves, best first; empty unless the tables know them all.
[[nodiscard]] std::vector<RankedMove> rank_moves(const EndgameTables& tables, const Game& game, const MoveList& moves);

// How the game ends with best play from here, if it is over or the tables know. This is the call that adjudicates a
// game; EndgameTables::outcome labels a lone position.
[[nodiscard]] std::optional<Result> result_by_tables(const EndgameTables& tables, const Game& game);

}  // namespace damier
