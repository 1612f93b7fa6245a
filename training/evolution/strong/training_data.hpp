#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "training/games/samples.hpp"
#include "training/games/tournament.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {

// Keeps the first sample of each position.
void remove_duplicates(std::vector<TrainingSample>& samples);

struct PlayingStyle {
  int nodes;  // After which a search begins no new depth.
  // The chance that a player tries another move than its best. A network that has settled needs more of that, or it
  // would play the same lines again and again.
  double exploration;
  EarlyEnd early_end;
};

// Plays games from random openings, and gathers their quiet positions.
struct TrainingGames {
  const EndgameTables& tables;
  const WorkerPool& pool;
  PlayingStyle style;
  std::vector<TrainingSample> samples;
  GameCounts counts;

  // A lone player plays itself. Two play each opening with both colours. Only so many of the games are kept whole, and
  // of the others the result.
  Tournament play(std::span<const PackedNetwork> field, int games, const Random& random, std::size_t whole_games = 0);
};

}  // namespace damier
