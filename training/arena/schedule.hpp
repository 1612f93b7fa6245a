#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <vector>

#include "training/arena/standings.hpp"

namespace damier::arena {

// Hands the fixtures out to the boards, and takes the games back in the same order. So the results do not depend on
// how many boards there are, and quick games, which are seldom draws, cannot sway a sequential test.
class Schedule {
 public:
  struct Played {
    Fixture fixture;
    RefereedGame game;
  };

  // Goes on from the standings.
  Schedule(const MatchSettings& settings, const Standings& standings);

  // For the boards. next() waits while too many games are behind a slow one, and gives nothing at the end.
  [[nodiscard]] std::optional<Fixture> next();
  void hand_in(const Fixture& fixture, RefereedGame game);
  void fail(std::exception_ptr failure);

  // For the one thread that keeps the score. collect() waits at most that long, and throws what a board failed with.
  [[nodiscard]] std::vector<Played> collect(Milliseconds patience);
  void settle(std::size_t pairing);
  void close();

 private:
  struct Series {
    std::size_t first, second;
    std::int64_t next, end;  // Numbers of games.
  };
  struct Slot {
    Fixture fixture;
    std::optional<RefereedGame> game;
  };

  [[nodiscard]] bool has_game_to_collect() const { return !under_way_.empty() && under_way_.front().game; }

  std::mutex mutex_;
  std::condition_variable room_, news_;
  std::vector<Series> series_;
  std::deque<Slot> under_way_;
  std::size_t max_under_way_;
  std::exception_ptr failure_;
  bool closed_ = false;
};

}  // namespace damier::arena
