#include "training/arena/referee.hpp"

#include <algorithm>
#include <array>

#include "training/games/game_loop.hpp"

namespace damier::arena {
namespace {

Finish finish_of(Ending::Cause cause) {
  if (cause == Ending::Cause::no_move) return Finish::no_move;
  return cause == Ending::Cause::repetition ? Finish::repetition : Finish::no_progress;
}

Milliseconds patience_for(const Limits& limits, const Rulebook& rulebook) {
  if (limits.clock) return limits.clock->remaining + rulebook.time_margin;
  return limits.move_time ? 5 * *limits.move_time + rulebook.time_past_move_time : rulebook.time_for_untimed_move;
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
  return {Finish::time, fmt::format("did not move in the {:.3f} s on its clock", Seconds(clock.remaining).count())};
}

class Referee {
 public:
  Referee(const Game& opening, Seat& black, Seat& white, const Rulebook& rulebook)
      : seats_{&black, &white},
        limits_{black.entrant().limits, white.entrant().limits},
        rulebook_(rulebook),
        record_{.game = opening} {}

  RefereedGame play() && {
    try {
      for (const Colour colour : {Colour::black, Colour::white}) address(colour).new_game(rulebook_.time_to_start);
      const MoveChooser ask = [this](const Game& game) { return ask_for_move(game); };
      const GameRules rules{.asks_forced_moves = true, .adjudicate = [this](const Game&) { return adjudicate(); }};
      record_.result = play_game(record_.game, ask, ask, rules).result;
      if (const auto ending = record_.game.ending()) record_.finish = finish_of(ending->cause);
    } catch (const ForfeitError& foul) {
      seats_[index(addressed_)]->dismiss();
      record_.result = win_for(opponent(addressed_));
      record_.finish = foul.kind();
      record_.reason = foul.what();
    }
    return std::move(record_);
  }

 private:
  // Any foul from now on is this side's.
  Player& address(Colour colour) {
    addressed_ = colour;
    return seats_[index(colour)]->player(rulebook_);
  }

  Move ask_for_move(const Game& game) {
    const int mover = index(game.position().side);
    Limits& limits = limits_[mover];
    const Answer answer = answer_in_time({game, limits, limits_[1 - mover].clock, patience_for(limits, rulebook_)});
    if (limits.clock) limits.clock = after_move(*limits.clock, answer.time, *seats_[mover]->entrant().limits.clock);
    record_.game.play(answer.move);
    record_.answers.push_back(answer);
    return answer.move;
  }

  Answer answer_in_time(const Turn& turn) try {
    Answer answer = address(turn.game.position().side).think(turn);
    if (turn.limits.clock && answer.time > turn.patience) throw out_of_time(*turn.limits.clock);
    return answer;
  } catch (const ForfeitError& foul) {
    if (turn.limits.clock && foul.kind() == Finish::hang) throw out_of_time(*turn.limits.clock);
    throw;
  }

  std::optional<Result> adjudicate() {
    for (const Adjudicator& adjudicator : rulebook_.adjudicators)
      if (const auto result = adjudicator.judge(record_.game, record_.answers)) {
        record_.finish = Finish::adjudication;
        record_.reason = adjudicator.reason;
        return result;
      }
    return std::nullopt;
  }

  std::array<Seat*, 2> seats_;
  std::array<Limits, 2> limits_;  // With the clocks as they stand.
  const Rulebook& rulebook_;
  RefereedGame record_;
  Colour addressed_ = Colour::black;
};

}  // namespace

Introduction Seat::start(const Rulebook& rulebook) {
  std::unique_ptr<Player> player = entrant_->start(oversight_);
  Introduction introduction = player->greet(rulebook.time_to_start);
  player_ = std::move(player);
  return introduction;
}

Player& Seat::player(const Rulebook& rulebook) try {
  if (!player_) start(rulebook);
  return *player_;
} catch (const ForfeitError&) {
  throw;
} catch (const Error& error) {
  throw ForfeitError(Finish::crash, fmt::format("did not start: {}", error.what()));
}

RefereedGame referee_game(const Game& opening, Seat& black, Seat& white, const Rulebook& rulebook) {
  return Referee(opening, black, white, rulebook).play();
}

}  // namespace damier::arena
