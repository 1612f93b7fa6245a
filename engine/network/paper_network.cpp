#include "engine/network/paper_network.hpp"

#include <cmath>

#include "engine/support/error.hpp"

namespace damier {

PaperNetwork random_paper_network(double range, double king_value, Random random) {
  PaperNetwork network{.king_value = static_cast<float>(king_value)};
  for (float& weight : network.weights) weight = static_cast<float>(random.uniform(-range, range));
  return network;
}

void check_numbers(const PaperNetwork& network) {
  const auto is_usable = [](float value) { return std::abs(value) <= PaperNetwork::kLargestWeight; };
  if (!is_usable(network.king_value)) throw Error("the king's value is not a number between -1e12 and 1e12");
  for (std::size_t place = 0; place < network.weights.size(); ++place)
    if (!is_usable(network.weights[place])) throw Error("weight {} is not a number between -1e12 and 1e12", place + 1);
}

}  // namespace damier
