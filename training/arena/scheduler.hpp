#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "training/arena/engine_log.hpp"
#include "training/arena/standings.hpp"

namespace damier::arena {

// Plays the games of a match on `concurrency` threads, each with its own copy of every engine, and gives them back in
// the order in which they began. So the results do not depend on the concurrency, and quick games, which are seldom
// draws, cannot sway an SPRT.
class Scheduler {
 public:
  struct Slot {
    ScheduledGame scheduled;
    std::optional<GameRecord> record;  // Empty while it is played.
    bool was_replayed = false;         // Because the arena was suspended.
  };

  // Goes on from the standings. It must be made before the process's other threads.
  Scheduler(const MatchSettings& settings, const Standings& standings, EngineLog& log);
  // Aborts the games under way, and ends the engines.
  ~Scheduler();

  // Starts the first copy of an engine, so that a fault in its settings is an Error and not a match of forfeits.
  [[nodiscard]] const Player& start_engine(std::size_t engine);
  void start_games();
  // The games that have ended. Waits at most that long for one, and throws what a thread failed with.
  [[nodiscard]] std::vector<Slot> collect(Milliseconds timeout);
  void end_pairing(std::size_t pairing);

 private:
  struct Series {
    std::size_t first, second;
    std::int64_t next, end;  // Numbers of games.
  };

  void play_games(std::vector<EngineInstance> engines);
  [[nodiscard]] Slot play(const ScheduledGame& game, std::vector<EngineInstance>& engines);
  [[nodiscard]] Slot* next_slot();
  // How often this process has gone on after being stopped, by Ctrl-Z or by SIGSTOP.
  [[nodiscard]] int suspensions();
  [[nodiscard]] bool has_game_to_collect() const { return !slots_.empty() && slots_.front().record; }

  const MatchSettings& settings_;

  std::mutex mutex_;  // For the series, the slots, the failure and the suspensions.
  std::condition_variable has_room_, game_ended_;
  std::vector<Series> series_;
  std::deque<Slot> slots_;  // A thread keeps a pointer to its slot, which a deque does not move.
  std::exception_ptr failure_;
  int suspensions_ = 0;
  std::atomic<bool> aborted_ = false;

  std::vector<std::vector<EngineInstance>> engines_;  // Of each thread, until it starts.
  std::vector<std::jthread> threads_;
};

}  // namespace damier::arena
