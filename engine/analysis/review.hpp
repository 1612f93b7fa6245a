#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/analysis/game_analysis.hpp"

// What the engine thinks of a whole game, or of a problem. The engine must be at full strength. Its game is replaced
// and its hash table cleared. All runs on the caller's thread, and no other is started while its Threads is 1.
namespace damier::analysis {

// The best lines that begin with these moves, in the engine's position: at least one, however soon it is stopped.
// Naming the moves keeps the engine from its book, and from answering at once when there is only one.
[[nodiscard]] std::vector<SearchInfo> scored_lines(Engine& engine, std::vector<Move> moves, Limits limits,
                                                   const std::function<bool()>& wants_stop);

struct GameReview {
  std::vector<MoveAnalysis> moves;        // One for each ply of the main line.
  std::optional<std::size_t> losing_ply;  // The place among them of the move that lost the game.
};

// Both are optional.
struct ReviewObserver {
  // Called once for each ply, from the last to the first, with an analysis that will not change.
  std::function<void(std::size_t ply, const MoveAnalysis&)> on_move;
  std::function<bool()> wants_stop;  // Asked several times a millisecond. Once true, it must stay so.
};

// Backward analysis: the game is searched from its end with one hash table, and the move that was played scores what
// the position after it was found to be worth. So what shows only later counts against the move that allowed it.
// The limits are for each move. A forced move takes none of them, and a poor one a second, longer search. The moves
// that the tag DamierBallotPlies counts or the tag Opening lists are taken as forced, and those of the three-move deck
// as sound. Empty if it was stopped.
[[nodiscard]] std::optional<GameReview> review_game(Engine& engine, const pdn::Record& record, const Limits& limits,
                                                    const ReviewObserver& observer = {});

// Of the moves that took the loser from safety to a lost game for good, the one that cost the most. There is none if
// the last position is not lost, if the result says otherwise, or if the game was lost before its first move. A game
// without a result is lost only at a chance of 90%.
[[nodiscard]] std::optional<std::size_t> losing_ply(std::span<const MoveAnalysis> moves, std::optional<Result> result);

struct BestLine {
  Score score = kDraw;     // For the side to move.
  std::vector<Move> line;  // Empty only without a legal move.
  WdlModel wdl;
  bool is_known_draw = false;  // By the endgame tables.
};

// The best line. A forced win is followed to the end of the game by further searches, each within the limits.
// Empty if it was stopped.
[[nodiscard]] std::optional<BestLine> solve_problem(Engine& engine, const Position& position, const Limits& limits,
                                                    const std::function<bool()>& wants_stop = {});

}  // namespace damier::analysis
