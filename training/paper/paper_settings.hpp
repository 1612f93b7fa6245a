#pragma once

#include "engine/search/paper/paper_search.hpp"
#include "protocol/cli/command_line.hpp"
#include "training/selfplay/game_loop.hpp"
#include "training/tournament/tournament.hpp"

namespace damier {

// The parameters of Chellapilla and Fogel's experiment, but for those of the operators.
struct PaperSettings {
  static constexpr int kGenerations = 840;

  // A smaller network is the paper's with the other weights held at zero.
  int smallest_sub_board = 3;
  int second_nodes = PaperNetwork::kSecondNodes;
  int third_nodes = PaperNetwork::kThirdNodes;

  double initial_weight = 0.2;
  double initial_step = 0.05;
  double initial_king = 2;
  double king_step = 0.1, king_min = 1, king_max = 3;

  int opponents = 5;
  Scoring scoring;
  int most_moves = 100;
  Horizon horizon;

  [[nodiscard]] GameRules rules() const { return {.most_plies = 2 * most_moves}; }

  void add_flags(CommandLine& line);
  // Throws a UsageError if they contradict each other.
  void check() const;
};

}  // namespace damier
