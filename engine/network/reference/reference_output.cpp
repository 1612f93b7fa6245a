#include "engine/network/reference/reference_output.hpp"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace damier {
namespace {

using Vector = Eigen::VectorXd;
using NodeRows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Vector board_inputs(const Position& view, double king_value) {
  Vector inputs = Vector::Zero(kSquareCount);
  for (const Square square : view.occupied())
    inputs[index(square)] = (view.own.has(square) ? 1 : -1) * (view.kings.has(square) ? king_value : 1);
  return inputs;
}

Vector sub_board_sums(const float* weight, const Vector& inputs) {
  Vector sums(PaperNetwork::kFirstNodes);
  for (int node = 0; node < PaperNetwork::kFirstNodes; ++node) {
    sums[node] = *weight++;
    for (const Square square : kSubBoards[node].squares) sums[node] += *weight++ * inputs[index(square)];
  }
  return sums;
}

Vector dense_sums(const float* weights, int nodes, const Vector& inputs) {
  const Eigen::Map<const NodeRows> rows(weights, nodes, 1 + inputs.size());
  return rows.col(0).cast<double>() + rows.rightCols(inputs.size()).cast<double>().lazyProduct(inputs);
}

Vector activated(const Vector& sums) { return sums.array().tanh(); }

Vector first_layer_of(const PaperNetwork& network, const Position& view) {
  return activated(sub_board_sums(network.weights.data(), board_inputs(view, network.king_value)));
}

double lead_of(const PaperNetwork& network, const Position& view, const Vector& first) {
  const float* const weights = network.weights.data();
  const Vector second = activated(dense_sums(weights + PaperNetwork::kSecondStart, PaperNetwork::kSecondNodes, first));
  const Vector third = activated(dense_sums(weights + PaperNetwork::kThirdStart, PaperNetwork::kThirdNodes, second));
  return dense_sums(weights + PaperNetwork::kOutputStart, 1, third)[0] + board_inputs(view, network.king_value).sum();
}

// The strong network's integers are exact in doubles, so only its two roundings have to be spelt out.
Vector first_layer_of(const StrongNetwork& network, const Position& view) {
  using Net = StrongNetwork;
  const Eigen::Map<const Eigen::MatrixX<std::int16_t>> columns(
      network.first.data(), std::ssize(network.first) / (Net::kInputs + 1), Net::kInputs + 1);
  Vector sums = columns.col(Net::kInputs).cast<double>();
  for_each_input(view, [&](int input) { sums += columns.col(input).cast<double>(); });
  const Eigen::ArrayXd clipped = (sums / Net::kSumUnit).array().max(0).min(1);
  const Eigen::Index nodes = sums.size() / 2;
  return (clipped.head(nodes) * clipped.tail(nodes) * Net::kFirstUnit).round();
}

double lead_of(const StrongNetwork& network, const Position& view, const Vector& first) {
  using Net = StrongNetwork;
  const Net::Phase& phase = network.phases[network.shape.phase_of(view.occupied().count())];
  const Eigen::Map<const Eigen::MatrixX<std::int8_t>> weights(phase.weights.data(), first.size(), Net::kSecondNodes);
  double lead = phase.output_bias;
  for (int node = 0; node < Net::kSecondNodes; ++node) {
    const double sum =
        (weights.col(node).cast<double>().dot(first) + phase.biases[node]) / (Net::kFirstUnit * Net::kSecondWeightUnit);
    lead += std::floor(std::clamp(sum, 0.0, 1.0) * Net::kSecondUnit) * phase.output_weights[node];
  }
  for (const Square square : view.occupied())
    lead += (view.own.has(square) ? 1 : -1) * (view.kings.has(square) ? phase.king_value : phase.man_value);
  return lead / Net::kLeadUnit;
}

double lead_of(const NTuples& tuples, const Position& view) {
  if (tuples.weights.empty()) return 0;
  const std::vector<std::vector<std::uint32_t>> keys = tuples.shape.keys();
  double lead = 0;
  for (std::size_t tuple = 0; tuple < keys.back().size(); ++tuple) {
    std::uint32_t place = keys.back()[tuple];
    for_each_input(view, [&](int input) { place ^= keys[input][tuple]; });
    lead += tuples.weights[place];
  }
  return lead / NTuples::kUnit;
}

Vector first_layer(const Network& network, const Position& position) {
  return std::visit([&](const auto& kind) { return first_layer_of(kind, position.seen_by_mover()); }, network);
}

double lead_of_layers(const Network& network, const Position& position, const Vector& first) {
  return std::visit([&](const auto& kind) { return lead_of(kind, position.seen_by_mover(), first); }, network);
}

std::vector<int> windows_of(const Network& network) {
  if (const auto* strong = std::get_if<StrongNetwork>(&network)) return strong->shape.windows();
  std::vector<int> windows(kSubBoards.size());
  std::iota(windows.begin(), windows.end(), 0);
  return windows;
}

}  // namespace

double reference_lead(const Network& network, const Position& position) {
  const auto* const strong = std::get_if<StrongNetwork>(&network);
  return lead_of_layers(network, position, first_layer(network, position)) +
         (strong != nullptr ? lead_of(strong->tuples, position.seen_by_mover()) : 0);
}

std::array<double, kSubBoards.size()> sub_board_importance(const Network& network,
                                                           std::span<const Position> positions) {
  const std::vector<int> windows = windows_of(network);
  const auto count = static_cast<double>(positions.size());
  std::vector<Vector> layers;
  Vector means = Vector::Zero(std::ssize(windows));
  for (const Position& position : positions) {
    layers.push_back(first_layer(network, position));
    means += layers.back() / count;
  }

  std::array<double, kSubBoards.size()> importance{};
  for (std::size_t place = 0; place < positions.size(); ++place) {
    const double lead = lead_of_layers(network, positions[place], layers[place]);
    for (std::size_t node = 0; node < windows.size();) {
      const int window = windows[node];
      Vector held = layers[place];
      for (; node < windows.size() && windows[node] == window; ++node) held[node] = means[node];
      importance[window] += std::abs(lead_of_layers(network, positions[place], held) - lead) / count;
    }
  }
  return importance;
}

}  // namespace damier
