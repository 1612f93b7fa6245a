#include "training/evolution/paper/live_weights.hpp"

#include <algorithm>

namespace damier {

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

}  // namespace damier
