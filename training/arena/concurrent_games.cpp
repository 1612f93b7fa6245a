#include "training/arena/concurrent_games.hpp"

namespace damier::arena {

ConcurrentGames::ConcurrentGames(const MatchSettings& settings, Schedule& schedule)
    : settings_(settings), schedule_(schedule), log_(settings.files.log), seats_(settings.concurrency) {
  for (std::size_t board = 0; board < seats_.size(); ++board)
    for (const Entrant& entrant : settings.entrants)
      seats_[board].emplace_back(entrant, Oversight{[this] { return abandoned_.load(); },
                                                    log_.channel(fmt::format("{}@{}", entrant.name, board + 1))});
}

ConcurrentGames::~ConcurrentGames() {
  abandoned_ = true;
  schedule_.close();
}

Introduction ConcurrentGames::try_out(std::size_t entrant) try {
  return seats_.front()[entrant].start(settings_.rulebook);
} catch (const Error& error) {
  throw Error("engine {}: {}", settings_.entrants[entrant].name, error.what());
}

void ConcurrentGames::open() {
  for (std::vector<Seat>& seats : seats_) threads_.emplace_back([this, &seats] { play_at(std::move(seats)); });
}

void ConcurrentGames::play_at(std::vector<Seat> seats) try {
  while (const auto fixture = schedule_.next()) {
    const Game& opening = settings_.openings[fixture->number / 2 % settings_.openings.size()];
    Seat &black = seats[fixture->entrant(Colour::black)], &white = seats[fixture->entrant(Colour::white)];
    schedule_.hand_in(*fixture, referee_game(opening, black, white, settings_.rulebook));
  }
} catch (const Abandoned&) {
  // Nobody is waiting for that game.
} catch (...) {
  schedule_.fail(std::current_exception());
}

}  // namespace damier::arena
