#include "training/evolution/strong/strong_settings.hpp"

namespace damier {

void StrongSettings::add_shape_flags(CommandLine& line) {
  line.option(
      "sub-boards", "SIZE:NODES,...", "the first layer's nodes for each sub-board of a size",
      [this](const std::string& text) { shape.read_sub_boards(text); }, shape.sub_board_text());
  line.integer("phases", shape.phases, 1, StrongShape::kMaxPhases,
               "stretches of the game with later layers of their own");
}

void StrongSettings::add_flags(CommandLine& line) {
  add_shape_flags(line);
  line.choice("recombination", recombination, {"none", "weighted"},
              "a survivor keeps its own weights, or takes the mean of all players', the better ones weighing more");
  line.integer("games", games, 2, 1'000'000, "the games of a tournament, rounded up to give every player as many");
  line.integer("nodes", nodes, 1, 10'000'000, "a search begins no new depth after this many nodes");
  line.real("played-out", played_out, 0, 1, "the share of games that go on after their result is plain");
  line.path("endgame-path", endgame_path, "DIR", "a folder of tables for the games, beside the built-in ones");
  line.integer("lessons", lessons, 0, 1'000'000'000, "the positions that a child learns from; 0 for evolution alone");
  line.integer("most-positions", max_positions, 1000, 60'000'000, "the most positions to keep, at 16 bytes each");
  line.real("learning-rate", habits.learning_rate, 1e-6, 0.1, "the founders' rate of learning");
  line.real("outlook-weight", habits.mix.outlook, 0, 1, "the founders' weight, in a label, of the later scores");
  line.real("result-weight", habits.mix.result, 0, 1, "the founders' weight, in a label, of the game's result");
  line.real("habit-step", habit_step, 0, 2, "how much those three change from parent to child");
  line.real("weight-step", weight_step, 0, 1, "the size of the random changes to a child's weights, before it learns");
}

}  // namespace damier
