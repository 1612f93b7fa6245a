#pragma once

#include "protocol/cli/command_line.hpp"
#include "training/learning/learning.hpp"

namespace damier {

enum class Recombination : std::uint8_t { none, intermediate };

// The parameters of the hybrid of evolution and gradient descent, but for those of the operators.
struct StrongSettings {
  static constexpr int kGenerations = 60;

  StrongShape shape;
  Recombination recombination = Recombination::none;

  int games = 1000;  // In a generation.
  int nodes = 300;   // After which a search begins no new depth.
  double played_out = 0.2;
  Path endgame_path;

  int lessons = 400'000;  // That each child learns from.
  int most_positions = 8'000'000;
  Habits habits;  // The founders'.
  double habit_step = 0.15;
  double weight_step = 0;

  void add_flags(CommandLine& line);
  void add_shape_flags(CommandLine& line);
};

}  // namespace damier
