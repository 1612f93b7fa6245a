#pragma once

#include "protocol/cli/command_line.hpp"
#include "training/evolution/strong/optimiser.hpp"

namespace damier {

enum class Recombination : std::uint8_t { none, weighted };

// The parameters of the hybrid of evolution and gradient descent, but for those of the operators.
struct StrongSettings {
  static constexpr int kGenerations = 50;

  StrongShape shape;
  Recombination recombination = Recombination::weighted;

  int games = 1500;  // In a generation.
  int nodes = 300;   // After which a search begins no new depth.
  double played_out = 0.2;
  Path endgame_path;

  int lessons = 200'000;  // That each child learns from.
  int max_positions = 8'000'000;
  Hyperparameters habits{.learning_rate = 0.004};  // The founders'.
  double habit_step = 0.1;
  double weight_step = 0;

  void add_flags(CommandLine& line);
  void add_shape_flags(CommandLine& line);
};

}  // namespace damier
