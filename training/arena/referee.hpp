#pragma once

#include <memory>
#include <string>
#include <vector>

#include "training/arena/adjudicators.hpp"
#include "training/arena/engines/player.hpp"

namespace damier::arena {

struct Rulebook {
  Milliseconds time_margin{};  // By how much a clock or a move's time may be passed.
  Milliseconds time_to_start = Seconds(15);
  Milliseconds time_past_move_time = Seconds(5);  // On top of five times the move's time.
  Milliseconds time_for_untimed_move = Seconds(60);
  std::vector<Adjudicator> adjudicators;
};

// An entrant's place at one board. Its engine is started when needed, and again after a foul.
class Seat {
 public:
  Seat(const Entrant& entrant, Oversight oversight) : entrant_(&entrant), oversight_(std::move(oversight)) {}

  [[nodiscard]] const Entrant& entrant() const { return *entrant_; }
  // Throws an Error that says why the engine did not start.
  Introduction start(const Rulebook& rulebook);
  // Throws a ForfeitError if it has to start the engine and cannot.
  [[nodiscard]] Player& player(const Rulebook& rulebook);
  void dismiss() { player_.reset(); }

 private:
  const Entrant* entrant_;
  Oversight oversight_;
  std::unique_ptr<Player> player_;
};

struct RefereedGame {
  Game game;
  std::vector<Answer> answers;  // One for each move after the opening.
  Result result = Result::draw;
  Finish finish = Finish::no_move;
  std::string reason;  // Of an adjudication or a forfeit.

  [[nodiscard]] std::size_t opening_plies() const { return game.moves().size() - answers.size(); }
  [[nodiscard]] Colour mover_of(std::size_t answer) const { return game.positions()[opening_plies() + answer].side; }
  [[nodiscard]] Colour loser() const { return result == Result::black_wins ? Colour::white : Colour::black; }
  // "repetition", "crash: exited with status 3".
  [[nodiscard]] std::string termination() const {
    return fmt::format("{}{}{}", name_of(finish), reason.empty() ? "" : ": ", reason);
  }
};

// Plays the opening out. Whatever the engines do, there is a result, unless this throws Abandoned.
[[nodiscard]] RefereedGame referee_game(const Game& opening, Seat& black, Seat& white, const Rulebook& rulebook);

}  // namespace damier::arena
