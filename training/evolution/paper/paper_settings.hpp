#pragma once

#include "engine/search/paper/paper_search.hpp"
#include "protocol/cli/command_line.hpp"
#include "training/games/game_loop.hpp"
#include "training/games/tournament.hpp"

namespace damier {

enum class Openings : std::uint8_t { start, random };

// The parameters of Chellapilla and Fogel's experiment, but for those of the operators. The evolution strategy
// shares those of the network and of the games.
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
  int max_moves = 100;
  Horizon horizon;

  // Departures from the paper, which these values turn off.
  Openings openings = Openings::start;
  int min_depth = 0;
  int max_king_steps = 0;

  [[nodiscard]] GameRules rules() const;

  // All of the paper preset's flags, and the two groups that the es preset has too.
  void add_flags(CommandLine& line);
  void add_network_flags(CommandLine& line);
  void add_game_flags(CommandLine& line);
  // Throws a UsageError if they contradict each other.
  void check() const;
};

}  // namespace damier
