#include "training/arena/referee.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/endgames/table_play.hpp"
#include "training/games/game_loop.hpp"

namespace damier::arena {
namespace {

Milliseconds timeout_for(const Limits& limits, const RefereeSettings& settings) {
  if (limits.clock) return limits.clock->remaining + settings.time_margin;
  return limits.move_time ? 5 * *limits.move_time + settings.move_time_timeout : settings.untimed_move_timeout;
}

Clock after_move(Clock clock, Milliseconds used, const Clock& at_start) {
  clock.remaining = std::max(clock.remaining - used, Milliseconds{}) + clock.increment;
  if (clock.moves_to_go && --*clock.moves_to_go == 0) {
    clock.remaining += at_start.remaining;
    clock.moves_to_go = at_start.moves_to_go;
  }
  return clock;
}

ForfeitError out_of_time(const Clock& clock) {
  return {Termination::time,
          fmt::format("did not move in the {:.3f} s on its clock", Seconds(clock.remaining).count())};
}

void prepare_for_game(EngineInstance& engine, Milliseconds timeout) {
  try {
    if (!engine.player) engine.player = engine.config.start(engine.hooks, timeout);
  } catch (const ForfeitError&) {
    throw;
  } catch (const Error& error) {
    throw ForfeitError(Termination::crash, fmt::format("did not start: {}", error.what()));
  }
  engine.player->new_game(timeout);
}

MoveData move_in_time(Player& player, const MoveRequest& request) try {
  MoveData data = player.think(request);
  if (request.limits.clock && data.time > request.timeout) throw out_of_time(*request.limits.clock);
  return data;
} catch (const ForfeitError& forfeit) {
  if (request.limits.clock && forfeit.kind() == Termination::hang) throw out_of_time(*request.limits.clock);
  throw;
}

std::optional<Result> adjudicate(GameRecord& record, const RefereeSettings& settings) {
  for (const Adjudicator& adjudicator : settings.adjudicators)
    if (const auto result = adjudicator.judge(record.game, record.moves)) {
      record.termination = Termination::adjudication;
      record.reason = adjudicator.reason;
      return result;
    }
  return std::nullopt;
}

}  // namespace

GameRecord referee_game(const Game& opening, EngineInstance& black, EngineInstance& white,
                        const RefereeSettings& settings) {
  const std::array engines{&black, &white};
  std::array limits{black.config.limits, white.config.limits};  // With the clocks as they stand.
  GameRecord record{.game = opening};
  int side = 0;  // The one being asked, which any forfeit belongs to.
  const MoveChooser ask = [&](const Game& game) {
    side = index(game.position().side);
    Limits& own = limits[side];
    const MoveData data =
        move_in_time(*engines[side]->player, {game, own, limits[1 - side].clock, timeout_for(own, settings)});
    if (own.clock) own.clock = after_move(*own.clock, data.time, *engines[side]->config.limits.clock);
    record.game.play(data.move);
    record.moves.push_back(data);
    return data.move;
  };
  try {
    for (side = 0; side < 2; ++side) prepare_for_game(*engines[side], settings.startup_timeout);
    const GameRules rules{.asks_forced_moves = true,
                          .adjudicate = [&](const Game&) { return adjudicate(record, settings); }};
    record.result = play_game(opening, ask, ask, rules).result;
    if (const auto ending = record.game.ending()) record.termination = static_cast<Termination>(ending->cause);
  } catch (const ForfeitError& forfeit) {
    engines[side]->player.reset();
    record.result = side == 0 ? Result::white_wins : Result::black_wins;
    record.termination = forfeit.kind();
    record.reason = forfeit.what();
  }
  return record;
}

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
