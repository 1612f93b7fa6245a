#include "training/networks/network_arrays.hpp"

#include <algorithm>
#include <numeric>

#include "training/evolution/strong/real_network.hpp"

namespace damier {
namespace {

NpyRecord layers_of(const PaperNetwork& network) {
  NpyRecord record{npy_field("king_value", {}, {&network.king_value, 1})};
  auto next = network.weights.begin();
  // sees(node, input) says which weights the network has.
  const auto add_layer = [&](std::string_view name, int nodes, int inputs, auto sees) {
    std::vector<float> weights, biases;
    for (int node = 0; node < nodes; ++node) {
      biases.push_back(*next++);
      for (int input = 0; input < inputs; ++input) weights.push_back(sees(node, input) ? *next++ : 0);
    }
    record.push_back(npy_field(fmt::format("{}_weights", name), {nodes, inputs}, weights));
    record.push_back(npy_field(fmt::format("{}_biases", name), {nodes}, biases));
  };
  const auto all = [](int /*node*/, int /*input*/) { return true; };
  add_layer("first", PaperNetwork::kFirstNodes, kSquareCount,
            [](int node, int square) { return kSubBoards[node].squares.has(square_at(square)); });
  add_layer("second", PaperNetwork::kSecondNodes, PaperNetwork::kFirstNodes, all);
  add_layer("third", PaperNetwork::kThirdNodes, PaperNetwork::kSecondNodes, all);
  add_layer("output", 1, PaperNetwork::kThirdNodes, all);
  return record;
}

NpyRecord layers_of(const StrongNetwork& network) {
  const Layout layout(network.shape);
  const std::vector<float> reals = in_reals(network).weights;
  const std::span<const float> weights(reals);
  const int biases = layout.first_size() - 2 * layout.nodes;
  NpyRecord record{npy_field("first_weights", {StrongNetwork::kInputs, 2, layout.nodes}, weights.first(biases)),
                   npy_field("first_biases", {2, layout.nodes}, weights.subspan(biases, 2 * layout.nodes))};
  // The parts of a phase follow each other in this order.
  int offset = 0;
  const auto add_part = [&](const std::string& name, std::vector<int> shape) {
    const int size = std::reduce(shape.begin(), shape.end(), 1, std::multiplies());
    std::vector<float> values;
    for (int phase = 0; phase < layout.phases; ++phase)
      std::ranges::copy(weights.subspan(layout.second_weights(phase) + offset, size), std::back_inserter(values));
    offset += size;
    shape.insert(shape.begin(), layout.phases);
    record.push_back(npy_field(name, shape, values));
  };
  add_part("second_weights", {Layout::kSecond, layout.nodes});
  add_part("second_biases", {Layout::kSecond});
  add_part("output_weights", {Layout::kSecond});
  for (const char* name : {"output_bias", "man_value", "king_value"}) add_part(name, {});
  return record;
}

}  // namespace

NpyRecord arrays_of(const Network& network) {
  return std::visit([](const auto& either) { return layers_of(either); }, network);
}

}  // namespace damier
