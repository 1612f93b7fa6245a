#include "training/arena/referee.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/endgames/table_play.hpp"
#include "training/games/game_loop.hpp"

namespace damier::arena {
namespace {

Milliseconds timeout_for(const Limits& limits, const RefereeSettings& settings) {
  if (limits.clock) return limits.clock->remaining + settings.time_margin;
  return limits.move_time ? 5 * *limits.move_time + settings.move_time_timeout : settings.untimed_move_timeout;
}

ForfeitError out_of_time(const Clock& clock) {
  return {Termination::time,
          fmt::format("did not move in the {:.3f} s on its clock", Seconds(clock.remaining).count())};
}

// One engine's part in a game: its clock and its pondering. A call may throw a ForfeitError, which is this side's.
class GameSide {
 public:
  GameSide(EngineInstance& engine, const RefereeSettings& settings)
      : engine_(engine), settings_(settings), limits_(engine.config.limits.for_first_move()) {}

  void prepare() {
    try {
      if (!engine_.player) engine_.player = engine_.config.start(engine_.hooks, settings_.startup_timeout);
    } catch (const ForfeitError&) {
      throw;
    } catch (const Error& error) {
      throw ForfeitError(Termination::crash, fmt::format("did not start: {}", error.what()));
    }
    engine_.player->new_game(settings_.startup_timeout);
  }

  MoveData move(const Game& game, const GameSide& opponent) {
    if (pondered_reply_ && *pondered_reply_ != game.moves().back()) stop_pondering();
    MoveData data = move_in_time(request(game, opponent));
    if (limits_.clock) charge(*limits_.clock, data.time);
    return data;
  }

  // `game` ends with this side's move.
  void ponder(const Game& game, std::optional<Move> reply, const GameSide& opponent) {
    if (!engine_.config.ponders || !reply || game.ending()) return;
    Game expected = game;
    expected.play(*reply);
    if (expected.ending()) return;
    engine_.player->ponder(request(expected, opponent));
    pondered_reply_ = reply;
  }

  // The game has its result, so a failure now costs the engine only a new start.
  void finish() try { stop_pondering(); } catch (const ForfeitError&) {
    discard_engine();
  }

  void discard_engine() {
    engine_.player.reset();
    pondered_reply_.reset();
  }

 private:
  [[nodiscard]] MoveRequest request(const Game& game, const GameSide& opponent) const {
    return {game, limits_, opponent.limits_.clock, timeout_for(limits_, settings_), [&opponent] {
              if (opponent.pondered_reply_) opponent.engine_.player->listen();
            }};
  }

  MoveData move_in_time(const MoveRequest& request) try {
    Player& player = *engine_.player;
    MoveData data = std::exchange(pondered_reply_, std::nullopt) ? player.ponder_hit(request) : player.think(request);
    if (limits_.clock && data.time > request.timeout) throw out_of_time(*limits_.clock);
    return data;
  } catch (const ForfeitError& forfeit) {
    if (limits_.clock && forfeit.kind() == Termination::hang) throw out_of_time(*limits_.clock);
    throw;
  }

  void stop_pondering() {
    if (std::exchange(pondered_reply_, std::nullopt)) engine_.player->stop_pondering(settings_.startup_timeout);
  }

  // What is left of a stage is carried into the next.
  void charge(Clock& clock, Milliseconds used) {
    clock.remaining = std::max(clock.remaining - used, Milliseconds{}) + clock.increment;
    if (!clock.moves_to_go || --*clock.moves_to_go > 0) return;
    const std::vector<Clock>& stages = engine_.config.limits.stages;
    stage_ = std::min(stage_ + 1, stages.size() - 1);
    const Milliseconds left = clock.remaining;
    clock = stages[stage_];
    clock.remaining += left;
  }

  EngineInstance& engine_;
  const RefereeSettings& settings_;
  Limits limits_;  // With the clock as it stands.
  std::size_t stage_ = 0;
  std::optional<Move> pondered_reply_;  // Empty unless it is pondering.
};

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
                        const RefereeSettings& settings, const std::function<bool()>& is_called_off) {
  std::array sides{GameSide(black, settings), GameSide(white, settings)};
  GameRecord record{.game = opening};
  int side = 0;  // The one being asked, which any forfeit belongs to.
  const MoveChooser ask = [&](const Game& game) {
    side = index(game.position().side);
    const MoveData& data = record.moves.emplace_back(sides[side].move(game, sides[1 - side]));
    record.game.play(data.move);
    sides[side].ponder(record.game, data.reply, sides[1 - side]);
    return data.move;
  };
  try {
    for (side = 0; side < 2; ++side) sides[side].prepare();
    const GameRules rules{.asks_forced_moves = true, .adjudicate = [&](const Game&) {
                            return is_called_off && is_called_off() ? std::optional(Result::draw)
                                                                    : adjudicate(record, settings);
                          }};
    record.result = play_game(opening, ask, ask, rules).result;
    if (const auto ending = record.game.ending()) record.termination = static_cast<Termination>(ending->cause);
  } catch (const ForfeitError& forfeit) {
    sides[side].discard_engine();
    record.result = side == 0 ? Result::white_wins : Result::black_wins;
    record.termination = forfeit.kind();
    record.reason = forfeit.what();
  }
  for (GameSide& each : sides) each.finish();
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
                         : fmt::format("the endgame tables of {} pieces know the result", tables->max_pieces()),
          [tables](const Game& game, std::span<const MoveData>) {
            const std::optional<Result> result = result_by_tables(*tables, game);
            print_table_faults(*tables);
            return result;
          }};
}

}  // namespace damier::arena
