#include "engine/network/insight.hpp"

#include <cmath>
#include <numeric>

#include "engine/network/reference/reference_output.hpp"

namespace damier {
namespace {

std::vector<int> windows_of(const Network& network) {
  if (const auto* strong = std::get_if<StrongNetwork>(&network)) return strong->shape.windows();
  std::vector<int> windows(kSubBoards.size());
  std::iota(windows.begin(), windows.end(), 0);
  return windows;
}

}  // namespace

std::array<double, kSubBoards.size()> sub_board_importance(const Network& network,
                                                           std::span<const Position> positions) {
  const std::vector<int> windows = windows_of(network);
  const auto count = static_cast<double>(positions.size());
  std::vector<std::vector<double>> layers;
  std::vector<double> means(windows.size());
  for (const Position& position : positions) {
    layers.push_back(reference_first_layer(network, position));
    for (std::size_t node = 0; node < means.size(); ++node) means[node] += layers.back()[node] / count;
  }

  std::array<double, kSubBoards.size()> importance{};
  for (std::size_t place = 0; place < positions.size(); ++place) {
    const double lead = reference_lead(network, positions[place], layers[place]);
    for (std::size_t node = 0; node < windows.size();) {
      const int window = windows[node];
      std::vector<double> held = layers[place];
      for (; node < windows.size() && windows[node] == window; ++node) held[node] = means[node];
      importance[window] += std::abs(reference_lead(network, positions[place], held) - lead) / count;
    }
  }
  return importance;
}

}  // namespace damier
