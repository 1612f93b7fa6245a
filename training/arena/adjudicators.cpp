#include <cstdlib>
#include <iostream>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/endgames/table_play.hpp"
#include "training/arena/referee.hpp"

namespace damier::arena {
namespace {

// Whether each of the last moves has a score, and it passes the test as the side now to move sees it.
template <typename Test>
bool last_scores_all(std::span<const MoveData> moves, int plies, Test test) {
  if (std::ssize(moves) < plies) return false;
  for (int back = 1; back <= plies; ++back) {
    const std::optional<Score> score = moves.end()[-back].score;
    if (!score || !test(back % 2 == 0 ? *score : -*score)) return false;
  }
  return true;
}

std::optional<Result> draw_if(bool drawn) { return drawn ? std::optional(Result::draw) : std::nullopt; }

void print_table_faults(const EndgameTables& tables) {
  for (const std::string& fault : tables.take_faults()) std::cerr << fmt::format("error: {}\n", fault);
}

}  // namespace

Adjudicator draw_by_length(int plies) {
  return {fmt::format("{} plies were played", plies),
          [plies](const Game& game, std::span<const MoveData>) { return draw_if(std::ssize(game.moves()) >= plies); }};
}

Adjudicator draw_by_scores(int from_ply, int plies, Score max) {
  return {fmt::format("scores within {} for {} plies, at ply {} or later", max, plies, from_ply),
          [=](const Game& game, std::span<const MoveData> moves) {
            return draw_if(std::ssize(game.moves()) >= from_ply &&
                           last_scores_all(moves, plies, [max](Score score) { return std::abs(score) <= max; }));
          }};
}

Adjudicator win_by_scores(int plies, Score min) {
  return {fmt::format("scores of {} or more for {} plies", min, plies),
          [=](const Game& game, std::span<const MoveData> moves) -> std::optional<Result> {
            const Colour mover = game.position().side;
            if (last_scores_all(moves, plies, [min](Score score) { return score >= min; })) return win_for(mover);
            if (last_scores_all(moves, plies, [min](Score score) { return score <= -min; }))
              return win_for(opponent(mover));
            return std::nullopt;
          }};
}

Adjudicator result_by_endgame_tables(const Path& folder) {
  if (!folder.empty()) require_table_folder(folder);
  const auto tables = std::make_shared<const EndgameTables>(EndgameSettings{.folder = folder});
  print_table_faults(*tables);
  return {folder.empty() ? "the built-in endgame tables know the result"
                         : fmt::format("the endgame tables of {} pieces know the result", tables->most_pieces()),
          [tables](const Game& game, std::span<const MoveData>) {
            const std::optional<Result> result = result_by_tables(*tables, game);
            print_table_faults(*tables);
            return result;
          }};
}

}  // namespace damier::arena
