#include "training/learning/gradient.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace damier {
namespace {

using Matrix = Eigen::MatrixXf;
using Column = Eigen::VectorXf;

// 1 where a sum is not clipped, and 0 where it is, without a branch.
template <typename Array>
auto is_unclipped(const Array& clipped) {
  return (clipped * (1 - clipped) * 1e30F).min(1.0F);
}

}  // namespace

// A column for each lesson. The lessons of one phase go through together.
struct Backpropagation::Work {
  StrongShape shape;
  Layout layout;
  std::vector<Lesson> lessons;
  Matrix sums, first, second, second_slopes, first_slopes;
  Column sum_slopes;

  void forward(const float* weights, int phase) {
    const int nodes = layout.nodes;
    const Eigen::Map<const Matrix> inputs(weights, 2 * nodes, StrongNetwork::kInputs + 1);
    sums.resize(2 * nodes, std::ssize(lessons));
    for (Eigen::Index place = 0; place < sums.cols(); ++place) {
      auto sum = sums.col(place);
      sum = inputs.col(StrongNetwork::kInputs);
      for_each_input(lessons[place].view(), [&](int input) { sum += inputs.col(input); });
      sum = sum.cwiseMax(0).cwiseMin(1);
    }
    first = sums.topRows(nodes).cwiseProduct(sums.bottomRows(nodes));
    second.noalias() =
        Eigen::Map<const Matrix>(weights + layout.second_weights(phase), nodes, Layout::kSecond).transpose() * first;
    second.colwise() += Eigen::Map<const Column>(weights + layout.second_biases(phase), Layout::kSecond);
    second = second.cwiseMax(0).cwiseMin(1);
  }

  // Returns the sum of the squared errors, and leaves the slopes of the loss at the second layer's sums.
  double judge(const float* weights, int phase, const LabelMix& mix, float share, float* gradient) {
    const Eigen::Map<const Column> output(weights + layout.output_weights(phase), Layout::kSecond);
    const Eigen::Map<const Eigen::Vector3f> values(weights + layout.piece_count(phase));
    second_slopes.resizeLike(second);
    double squares = 0;
    for (Eigen::Index place = 0; place < second.cols(); ++place) {
      const Lesson& lesson = lessons[place];
      const auto surplus = [&](Squares kind) {
        return static_cast<float>((lesson.own & kind).count() - (lesson.other & kind).count());
      };
      const Eigen::Vector3f counts(1, surplus(~lesson.kings), surplus(lesson.kings));
      const float error =
          std::tanh(kSharpness * (output.dot(second.col(place)) + values.dot(counts))) - lesson.label(mix);
      const float slope = share * kSharpness * error;
      squares += error * error;
      Eigen::Map<Eigen::Vector3f>(gradient + layout.piece_count(phase)) += slope * counts;
      Eigen::Map<Column>(gradient + layout.output_weights(phase), Layout::kSecond) += slope * second.col(place);
      second_slopes.col(place) = slope * output.array() * is_unclipped(second.col(place).array());
    }
    return squares;
  }

  void backward(const float* weights, int phase, float* gradient) {
    const int nodes = layout.nodes;
    Eigen::Map<Column>(gradient + layout.second_biases(phase), Layout::kSecond) = second_slopes.rowwise().sum();
    Eigen::Map<Matrix>(gradient + layout.second_weights(phase), nodes, Layout::kSecond).noalias() =
        first * second_slopes.transpose();
    first_slopes.noalias() =
        Eigen::Map<const Matrix>(weights + layout.second_weights(phase), nodes, Layout::kSecond) * second_slopes;
    Eigen::Map<Matrix> inputs(gradient, 2 * nodes, StrongNetwork::kInputs + 1);
    sum_slopes.resize(2 * nodes);
    for (Eigen::Index place = 0; place < sums.cols(); ++place) {
      const auto one = sums.col(place).head(nodes).array(), other = sums.col(place).tail(nodes).array();
      sum_slopes.head(nodes) = first_slopes.col(place).array() * other * is_unclipped(one);
      sum_slopes.tail(nodes) = first_slopes.col(place).array() * one * is_unclipped(other);
      inputs.col(StrongNetwork::kInputs) += sum_slopes;
      for_each_input(lessons[place].view(), [&](int input) { inputs.col(input) += sum_slopes; });
    }
  }
};

Backpropagation::Backpropagation(const StrongShape& shape)
    : work_(std::make_unique<Work>(Work{shape, Layout(shape)})) {}

Backpropagation::~Backpropagation() = default;

double Backpropagation::run(std::span<const float> weights, std::span<const Lesson> batch, const LabelMix& mix,
                            std::span<float> gradient) {
  std::ranges::fill(gradient, 0.0F);
  const float share = 1 / static_cast<float>(batch.size());
  double squares = 0;
  for (int phase = 0; phase < work_->shape.phases; ++phase) {
    work_->lessons.clear();
    for (const Lesson& lesson : batch)
      if (work_->shape.phase_of((lesson.own | lesson.other).count()) == phase) work_->lessons.push_back(lesson);
    if (work_->lessons.empty()) continue;
    work_->forward(weights.data(), phase);
    squares += work_->judge(weights.data(), phase, mix, share, gradient.data());
    work_->backward(weights.data(), phase, gradient.data());
  }
  return squares * share;
}

}  // namespace damier
