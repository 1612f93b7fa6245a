#include "training/evolution/paper/paper.hpp"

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

void PaperSettings::add_network_fields(Fields& fields) {
  fields.integer("smallest-sub-board", smallest_sub_board, 3, 8, "the side of the first layer's smallest windows");
  fields.integer("second-nodes", second_nodes, 1, PaperNetwork::kSecondNodes, "the nodes of the second layer");
  fields.integer("third-nodes", third_nodes, 1, PaperNetwork::kThirdNodes, "the nodes of the third layer");
  fields.real("initial-weight", initial_weight, 0, 1000, "the founders' weights are drawn evenly from [-X, X]");
  fields.real("initial-king", initial_king, 0, 100, "the founders' value of a king, in men");
  fields.real("king-min", king_min, 0, 100, "the least king value");
  fields.real("king-max", king_max, 0, 100, "the greatest king value");
}

void PaperSettings::add_game_fields(Fields& fields) {
  fields.choice("openings", openings, {"start", "random"}, "games begin at the start, or after some random moves");
  fields.integer("depth", horizon.depth, 1, 12, "the plies that a player looks ahead");
  fields.integer("min-depth", min_depth, 0, 12, "each game draws its depth from this to --depth; 0 for always --depth");
  fields.integer("max-forced", horizon.max_forced, 0, 64, "how many forced moves may lengthen one line");
  fields.choice("quiescence", horizon.quiescence, {"off", "on"}, "whether a search goes on while a jump is pending");
  fields.integer("max-moves", max_moves, 1, 1000, "a game is drawn after this many moves each");
  fields.integer("max-king-steps", max_king_steps, 0, 1000,
                 "also after this many king steps in a row, or when a position comes again; 0 for neither");
  fields.real("material-weight", scoring.material_weight, 0, 100,
              "a drawn game counts as tanh(X * lead in men) of a win for the side that leads");
}

void PaperSettings::check() const {
  if (initial_king < king_min || initial_king > king_max)
    throw UsageError("--initial-king {} is outside --king-min {} to --king-max {}", initial_king, king_min, king_max);
  if (min_depth > horizon.depth) throw UsageError("--min-depth {} is more than --depth {}", min_depth, horizon.depth);
}

void PaperExperiment::add_fields(Fields& fields) {
  evolution::add_operator_flags(fields, operators);
  evolution::add_step_flags(fields, operators);
  paper.add_network_fields(fields);
  fields.real("initial-step", paper.initial_step, 0, 1000, "the founders' step sizes");
  fields.real("king-step", paper.king_step, 0, 100, "a child's king value moves down or up by this, or stays");
  fields.integer("opponents", paper.opponents, 1, 1000, "each player has Black against this many others");
  fields.real("win-points", paper.scoring.win, -1000, 1000, "for a win");
  fields.real("draw-points", paper.scoring.draw, -1000, 1000, "for a draw");
  fields.real("loss-points", paper.scoring.loss, -1000, 1000, "for a loss");
  paper.add_game_fields(fields);
}

void PaperExperiment::check() const {
  evolution::check(operators);
  if (operators.field_size() < 2) throw UsageError("a tournament needs two players: raise --offspring");
  paper.check();
}

std::vector<std::size_t> live_weights(const PaperSettings& settings) {
  std::vector<std::size_t> live;
  std::size_t place = 0;
  const auto add_node = [&](bool is_live, const std::vector<bool>& live_inputs) {
    if (is_live) live.push_back(place);
    ++place;
    for (const bool input : live_inputs) {
      if (is_live && input) live.push_back(place);
      ++place;
    }
    return is_live;
  };
  std::vector<bool> first, second, third;
  for (const SubBoard& board : kSubBoards)
    first.push_back(add_node(board.size >= settings.smallest_sub_board, std::vector(board.squares.count(), true)));
  for (int node = 0; node < PaperNetwork::kSecondNodes; ++node)
    second.push_back(add_node(node < settings.second_nodes, first));
  for (int node = 0; node < PaperNetwork::kThirdNodes; ++node)
    third.push_back(add_node(node < settings.third_nodes, second));
  add_node(true, third);
  return live;
}

PaperSettings sizes_of(const PaperNetwork& network) {
  const auto is_used = [&](std::size_t place) { return network.weights[place] != 0; };
  const auto used = std::ssize(network.weights) - std::ranges::count(network.weights, 0.0F);
  PaperSettings sizes;
  const auto shrink = [&](int PaperSettings::*size, int step, int last) {
    for (PaperSettings smaller = sizes; used > 0 && smaller.*size != last; sizes = smaller) {
      smaller.*size += step;
      if (std::ranges::count_if(live_weights(smaller), is_used) < used) return;
    }
  };
  shrink(&PaperSettings::smallest_sub_board, 1, 8);
  shrink(&PaperSettings::second_nodes, -1, 1);
  shrink(&PaperSettings::third_nodes, -1, 1);
  return sizes;
}

void make_room_for(const PaperNetwork& network, PaperSettings& settings) {
  const PaperSettings sizes = sizes_of(network);
  settings.smallest_sub_board = std::min(settings.smallest_sub_board, sizes.smallest_sub_board);
  settings.second_nodes = std::max(settings.second_nodes, sizes.second_nodes);
  settings.third_nodes = std::max(settings.third_nodes, sizes.third_nodes);
  const double king = std::clamp<double>(network.king_value, 0, 100);
  settings.king_min = std::min(settings.king_min, king);
  settings.king_max = std::max(settings.king_max, king);
}

}  // namespace damier
