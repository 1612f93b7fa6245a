#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "training/arena/agenda.hpp"
#include "training/arena/output/traffic_log.hpp"

namespace damier::arena {

// The boards of a match, each a thread with its own copy of every engine.
class Boards {
 public:
  Boards(const MatchSettings& settings, Agenda& agenda);
  // Abandons the games under way, and ends the engines.
  ~Boards();
  Boards(const Boards&) = delete;
  Boards& operator=(const Boards&) = delete;

  // Starts an engine at the first board, so that a fault in its settings is an Error and not a match of forfeits.
  [[nodiscard]] Introduction try_out(std::size_t entrant);
  // Plays through the agenda in the background.
  void open();

 private:
  void play_at(std::vector<Seat> seats);

  const MatchSettings& settings_;
  Agenda& agenda_;
  TrafficLog log_;
  std::atomic<bool> abandoned_ = false;
  std::vector<std::vector<Seat>> seats_;
  std::vector<std::jthread> threads_;
};

}  // namespace damier::arena
