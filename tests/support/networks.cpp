#include "tests/support/networks.hpp"

#include "engine/network/network_file.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {

PaperNetwork evolved_paper_network() {
  return std::get<PaperNetwork>(load_network(source_path("weights/paper.net")).network);
}

StrongNetwork strewn_strong_network(const StrongShape& shape, Random random, bool extreme) {
  StrongNetwork network(shape);
  const auto draw = [&](int usual, int largest) {
    return extreme ? (random.chance(0.7) ? largest : -largest) : random.below(2 * usual + 1) - usual;
  };
  const std::vector<int> windows = shape.windows();
  for (std::size_t place = 0; place < network.first.size(); ++place) {
    const auto input = static_cast<int>(place / (2 * windows.size()));
    if (input == StrongNetwork::kInputs ||
        kSubBoards[windows[place % windows.size()]].squares.has(square_at(input % 32)))
      network.first[place] = static_cast<std::int16_t>(draw(300, 1280));
  }
  for (StrongNetwork::Phase& phase : network.phases) {
    for (std::int8_t& weight : phase.weights) weight = static_cast<std::int8_t>(draw(40, 127));
    for (int& bias : phase.biases) bias = draw(8000, 16 << 13);
    for (int& weight : phase.output_weights) weight = draw(300, 16 << 10);
    for (int* value : {&phase.output_bias, &phase.man_value, &phase.king_value}) *value = draw(1 << 19, 16 << 19);
  }
  return network;
}

}  // namespace damier
