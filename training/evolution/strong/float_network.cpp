#include "training/evolution/strong/float_network.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace damier {

void FloatNetwork::write(ByteWriter& writer) const {
  writer.write(shape.sub_board_text());
  writer.write(shape.phases);
  writer.write_all<float>(weights);
}

FloatNetwork FloatNetwork::read(ByteReader& reader) {
  FloatNetwork network;
  network.shape.read_sub_boards(reader.read_text());
  network.shape.phases = reader.read<int>();
  if (network.shape.phases < 1 || network.shape.phases > StrongShape::kMaxPhases)
    throw Error("damaged: it has {} phases", network.shape.phases);
  network.weights.resize(Layout(network.shape).size());
  reader.read_finite(network.weights);
  return network;
}

std::vector<float> weight_limits(const StrongShape& shape) {
  const StrongNetwork blank(shape);
  std::vector<float> limits;
  for_each_number(blank,
                  [&](auto /*number*/, int /*unit*/, double limit) { limits.push_back(static_cast<float>(limit)); });
  return limits;
}

FloatNetwork random_float_network(const StrongShape& shape, Random random) {
  const Layout layout(shape);
  FloatNetwork network{shape, std::vector<float>(layout.size())};
  const auto fill = [&](int first, int end, double low, double high) {
    for (int place = first; place < end; ++place)
      network.weights[place] = static_cast<float>(random.uniform(low, high));
  };
  // Each sum starts in the middle of its range, where it can learn, however many squares it sees.
  const std::vector<int> windows = shape.windows();
  const int first_biases = layout.first_size() - 2 * layout.nodes;
  for (int place = 0; place < first_biases; ++place) {
    const Squares seen = kSubBoards[windows[place % layout.nodes]].squares;
    const double range = 0.6 / std::sqrt(seen.count());
    if (seen.has(square_at(place / (2 * layout.nodes) % kSquareCount))) fill(place, place + 1, -range, range);
  }
  fill(first_biases, layout.first_size(), 0.3, 0.6);
  for (int phase = 0; phase < layout.phases; ++phase) {
    const double range = 1.5 / std::sqrt(layout.nodes);
    fill(layout.second_weights(phase), layout.second_biases(phase), -range, range);
    fill(layout.second_biases(phase), layout.output_weights(phase), 0.2, 0.5);
    // In pairs that cancel, so that the output starts near the count of the pieces.
    for (int place = layout.output_weights(phase); place < layout.piece_count(phase); ++place)
      network.weights[place] = place % 2 == 0 ? 0.1F : -0.1F;
    network.weights[layout.piece_count(phase) + 1] = network.weights[layout.piece_count(phase) + 2] = 1;
  }
  return network;
}

bool can_widen(const StrongShape& narrow, const StrongShape& wide) {
  return wide.phases % narrow.phases == 0 &&
         std::ranges::equal(narrow.nodes_by_size, wide.nodes_by_size, std::less_equal{});
}

FloatNetwork widened(const FloatNetwork& narrow, const StrongShape& shape, Random random) {
  const Layout from(narrow.shape), to(shape);
  FloatNetwork wide = random_float_network(shape, random);
  std::fill(wide.weights.begin() + to.first_size(), wide.weights.end(), 0.0F);
  const auto old_phase = [&](int phase) { return phase * from.phases / to.phases; };
  const std::vector<int> old_windows = narrow.shape.windows(), windows = shape.windows();
  for (int node = 0, place = 0; node < from.nodes; ++node, ++place) {
    while (windows[place] != old_windows[node]) ++place;
    const auto copy_column = [&](int old_start, int start, int rows) {
      for (int row = 0; row < rows; ++row)
        wide.weights[start + row * to.nodes + place] = narrow.weights[old_start + row * from.nodes + node];
    };
    copy_column(0, 0, from.first_size() / from.nodes);
    for (int phase = 0; phase < to.phases; ++phase)
      copy_column(from.second_weights(old_phase(phase)), to.second_weights(phase), Layout::kSecond);
  }
  for (int phase = 0; phase < to.phases; ++phase)
    std::copy(narrow.weights.begin() + from.second_biases(old_phase(phase)),
              narrow.weights.begin() + from.second_weights(old_phase(phase) + 1),
              wide.weights.begin() + to.second_biases(phase));
  return wide;
}

StrongNetwork quantise(const FloatNetwork& network, NTuples tuples) {
  StrongNetwork integers(network.shape);
  auto real = network.weights.begin();
  for_each_number(integers, [&]<typename Integer>(Integer& number, int unit, double limit) {
    number = static_cast<Integer>(std::lround(std::clamp(double{*real++}, -limit, limit) * unit));
  });
  integers.tuples = std::move(tuples);
  return integers;
}

FloatNetwork dequantise(const StrongNetwork& network) {
  FloatNetwork reals{network.shape, {}};
  for_each_number(network, [&](auto number, int unit, double /*limit*/) {
    reals.weights.push_back(static_cast<float>(number) / static_cast<float>(unit));
  });
  return reals;
}

}  // namespace damier
