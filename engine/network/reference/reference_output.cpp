#include "engine/network/reference/reference_output.hpp"

#include <Eigen/Core>
#include <cmath>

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

}  // namespace

double reference_output(const PaperNetwork& network, const Position& position) {
  const float* const weights = network.weights.data();
  const Vector inputs = board_inputs(position.seen_by_mover(), network.king_value);
  const Vector first = activated(sub_board_sums(weights, inputs));
  const Vector second = activated(dense_sums(weights + PaperNetwork::kSecondStart, PaperNetwork::kSecondNodes, first));
  const Vector third = activated(dense_sums(weights + PaperNetwork::kThirdStart, PaperNetwork::kThirdNodes, second));
  return std::tanh(dense_sums(weights + PaperNetwork::kOutputStart, 1, third)[0] + inputs.sum());
}

}  // namespace damier
