#include "training/arena/referee.hpp"

#include <algorithm>
#include <array>

#include "training/games/game_loop.hpp"

namespace damier::arena {
namespace {

Termination termination_of(Ending::Cause cause) {
  if (cause == Ending::Cause::no_move) return Termination::no_move;
  return cause == Ending::Cause::repetition ? Termination::repetition : Termination::no_progress;
}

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
    if (const auto ending = record.game.ending()) record.termination = termination_of(ending->cause);
  } catch (const ForfeitError& forfeit) {
    engines[side]->player.reset();
    record.result = side == 0 ? Result::white_wins : Result::black_wins;
    record.termination = forfeit.kind();
    record.reason = forfeit.what();
  }
  return record;
}

}  // namespace damier::arena
