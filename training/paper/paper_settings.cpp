#include "training/paper/paper_settings.hpp"

namespace damier {

void PaperSettings::add_flags(CommandLine& line) {
  line.integer("smallest-sub-board", smallest_sub_board, 3, 8, "the side of the first layer's smallest windows");
  line.integer("second-nodes", second_nodes, 1, PaperNetwork::kSecondNodes, "the nodes of the second layer");
  line.integer("third-nodes", third_nodes, 1, PaperNetwork::kThirdNodes, "the nodes of the third layer");
  line.real("initial-weight", initial_weight, 0, 1000, "the founders' weights are drawn evenly from [-X, X]");
  line.real("initial-step", initial_step, 0, 1000, "the founders' step sizes");
  line.real("initial-king", initial_king, 0, 100, "the founders' value of a king, in men");
  line.real("king-step", king_step, 0, 100, "a child's king value moves down or up by this, or stays");
  line.real("king-min", king_min, 0, 100, "the least king value");
  line.real("king-max", king_max, 0, 100, "the greatest king value");
  line.integer("opponents", opponents, 1, 1000, "each player has Black against this many others");
  line.real("win-points", scoring.win, -1000, 1000, "for a win");
  line.real("draw-points", scoring.draw, -1000, 1000, "for a draw");
  line.real("loss-points", scoring.loss, -1000, 1000, "for a loss");
  line.integer("most-moves", most_moves, 1, 1000, "a game is drawn after this many moves each");
  line.integer("depth", horizon.depth, 1, 12, "the plies that a player looks ahead");
  line.integer("most-forced", horizon.most_forced, 0, 64, "how many forced moves may lengthen one line");
}

void PaperSettings::check() const {
  if (initial_king < king_min || initial_king > king_max)
    throw UsageError("--initial-king ", initial_king, " is outside --king-min ", king_min, " to --king-max ", king_max);
}

}  // namespace damier
