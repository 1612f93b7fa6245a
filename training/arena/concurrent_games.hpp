#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "training/arena/schedule.hpp"
#include "training/arena/traffic_log.hpp"

namespace damier::arena {

// The boards of a match, each a thread with its own copy of every engine.
class ConcurrentGames {
 public:
  ConcurrentGames(const MatchSettings& settings, Schedule& schedule);
  // Abandons the games under way, and ends the engines.
  ~ConcurrentGames();
  ConcurrentGames(const ConcurrentGames&) = delete;
  ConcurrentGames& operator=(const ConcurrentGames&) = delete;

  // Starts an engine at the first board, so that a fault in its settings is an Error and not a match of forfeits.
  [[nodiscard]] Introduction try_out(std::size_t entrant);
  // Plays through the agenda in the background.
  void open();

 private:
  void play_at(std::vector<Seat> seats);

  const MatchSettings& settings_;
  Schedule& schedule_;
  TrafficLog log_;
  std::atomic<bool> abandoned_ = false;
  std::vector<std::vector<Seat>> seats_;
  std::vector<std::jthread> threads_;
};

}  // namespace damier::arena
