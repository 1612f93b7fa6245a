#include "training/evolution/paper/paper_settings.hpp"

#include <algorithm>

namespace damier {

GameRules PaperSettings::rules() const {
  GameRules rules{.max_plies = 2 * max_moves};
  if (max_king_steps == 0) return rules;
  rules.adjudicate = [max_steps = max_king_steps](const Game& game) -> std::optional<GameEnd> {
    const int steps = game.king_steps();
    // These players have no memory, so once a position comes again they would go round for ever.
    if (steps < max_steps && std::ranges::count(game.positions().last(steps + 1), game.position()) == 1)
      return std::nullopt;
    return GameEnd(Result::draw, Termination::shuffling);
  };
  return rules;
}

void PaperSettings::add_flags(CommandLine& line) {
  add_network_flags(line);
  line.real("initial-step", initial_step, 0, 1000, "the founders' step sizes");
  line.real("king-step", king_step, 0, 100, "a child's king value moves down or up by this, or stays");
  line.integer("opponents", opponents, 1, 1000, "each player has Black against this many others");
  line.real("win-points", scoring.win, -1000, 1000, "for a win");
  line.real("draw-points", scoring.draw, -1000, 1000, "for a draw");
  line.real("loss-points", scoring.loss, -1000, 1000, "for a loss");
  add_game_flags(line);
}

void PaperSettings::add_network_flags(CommandLine& line) {
  line.integer("smallest-sub-board", smallest_sub_board, 3, 8, "the side of the first layer's smallest windows");
  line.integer("second-nodes", second_nodes, 1, PaperNetwork::kSecondNodes, "the nodes of the second layer");
  line.integer("third-nodes", third_nodes, 1, PaperNetwork::kThirdNodes, "the nodes of the third layer");
  line.real("initial-weight", initial_weight, 0, 1000, "the founders' weights are drawn evenly from [-X, X]");
  line.real("initial-king", initial_king, 0, 100, "the founders' value of a king, in men");
  line.real("king-min", king_min, 0, 100, "the least king value");
  line.real("king-max", king_max, 0, 100, "the greatest king value");
}

void PaperSettings::add_game_flags(CommandLine& line) {
  line.choice("openings", openings, {"start", "random"}, "games begin at the start, or after some random moves");
  line.integer("depth", horizon.depth, 1, 12, "the plies that a player looks ahead");
  line.integer("min-depth", min_depth, 0, 12, "each game draws its depth from this to --depth; 0 for always --depth");
  line.integer("most-forced", horizon.max_forced, 0, 64, "how many forced moves may lengthen one line");
  line.choice("quiescence", horizon.quiescence, {"off", "on"}, "whether a search goes on while a jump is pending");
  line.integer("most-moves", max_moves, 1, 1000, "a game is drawn after this many moves each");
  line.integer("max-king-steps", max_king_steps, 0, 1000,
               "also after this many king steps in a row, or when a position comes again; 0 for neither");
  line.real("material-weight", scoring.material_weight, 0, 100,
            "a drawn game counts as tanh(X * lead in men) of a win for the side that leads");
}

void PaperSettings::check() const {
  if (initial_king < king_min || initial_king > king_max)
    throw UsageError("--initial-king {} is outside --king-min {} to --king-max {}", initial_king, king_min, king_max);
  if (min_depth > horizon.depth) throw UsageError("--min-depth {} is more than --depth {}", min_depth, horizon.depth);
}

}  // namespace damier
