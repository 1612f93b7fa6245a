#pragma once

// The fast square root begins with an estimate, in which the makers of processors differ.
#define EIGEN_FAST_MATH 0

#include <Eigen/Core>

#include "training/evolution/strong/kernels/learning_kernel.hpp"

// The arithmetic of learning. It is private to the file that includes it, since each is compiled for another
// instruction set.
namespace damier {
namespace {

inline constexpr int kSecond = PhasePlaces::kSecondNodes;
// As many sums as the processor's registers hold.
inline constexpr int kTile = 8 * Eigen::internal::packet_traits<float>::size;
// Added to every gradient. It keeps the moments of an unused weight clear of the subnormal numbers, which are slow.
inline constexpr float kMinGradient = 1e-15F;

using Eigen::Map;
using Matrix = Eigen::MatrixXf;
using Column = Eigen::VectorXf;
using Array = Eigen::ArrayXf;
using Tile = Eigen::Array<float, kTile, 1>;

// 1 where a sum is not clipped, and 0 where it is, without a branch.
template <typename Sums>
auto is_unclipped(const Sums& clipped) {
  return (clipped * (1 - clipped) * 1e30F).min(1.0F);
}

// Each matrix has a column for each example.
class Layers {
 public:
  explicit Layers(const Pass& pass)
      : pass_(pass),
        nodes_(pass.places.nodes),
        second_weights_(pass.weights + pass.places.second_weights, nodes_, kSecond),
        output_weights_(pass.weights + pass.places.output_weights, kSecond),
        sums_(2 * nodes_, pass.count) {}

  void forward() {
    for (int column = 0; column < pass_.count; ++column) sum_inputs(pass_.examples[column], &sums_(0, column));
    first_ = sums_.topRows(nodes_).cwiseProduct(sums_.bottomRows(nodes_));
    second_.noalias() = second_weights_.transpose() * first_;
    second_.colwise() += Map<const Column>(pass_.weights + pass_.places.second_biases, kSecond);
    second_ = second_.cwiseMax(0).cwiseMin(1);
  }

  // Returns the sum of the squared errors, and leaves the gradients of the loss at the second layer's sums.
  float loss() {
    const float* const values = pass_.weights + pass_.places.piece_count;
    Array leads(pass_.count), labels(pass_.count);
    for (int column = 0; column < pass_.count; ++column) {
      const Example& example = pass_.examples[column];
      leads[column] = output_weights_.dot(second_.col(column)) + values[0] + values[1] * example.men_ahead +
                      values[2] * example.kings_ahead;
      labels[column] = example.label;
    }
    const Array errors = (pass_.sharpness * leads).tanh() - labels;
    second_gradients_.resizeLike(second_);
    for (int column = 0; column < pass_.count; ++column) {
      const Example& example = pass_.examples[column];
      const float delta = pass_.share * pass_.sharpness * errors[column];
      Map<Eigen::Vector3f>(pass_.gradient + pass_.places.piece_count) +=
          delta * Eigen::Vector3f(1, example.men_ahead, example.kings_ahead);
      gradient_at(pass_.places.output_weights, kSecond) += delta * second_.col(column);
      second_gradients_.col(column) = delta * output_weights_.array() * is_unclipped(second_.col(column).array());
    }
    return errors.square().sum();
  }

  void backward() {
    gradient_at(pass_.places.second_biases, kSecond) += second_gradients_.rowwise().sum();
    Map<Matrix>(pass_.gradient + pass_.places.second_weights, nodes_, kSecond).noalias() +=
        first_ * second_gradients_.transpose();
    const Matrix first_gradients = second_weights_ * second_gradients_;
    Array gradients(2 * nodes_);
    for (int column = 0; column < pass_.count; ++column) {
      const auto one = sums_.col(column).head(nodes_).array(), other = sums_.col(column).tail(nodes_).array();
      gradients.head(nodes_) = first_gradients.col(column).array() * other * is_unclipped(one);
      gradients.tail(nodes_) = first_gradients.col(column).array() * one * is_unclipped(other);
      spread_to_inputs(pass_.examples[column], gradients.data());
    }
  }

 private:
  [[nodiscard]] Map<Column> gradient_at(int place, int size) const { return {pass_.gradient + place, size}; }

  // Calls work(zeros, row) for stretches of the first layer's sums: whole tiles, and then pairs.
  template <typename Work>
  void for_each_stretch(Work work) const {
    int row = 0;
    for (; row + kTile <= 2 * nodes_; row += kTile) work(Tile::Zero().eval(), row);
    for (; row < 2 * nodes_; row += 2) work(Eigen::Array2f::Zero().eval(), row);
  }

  void sum_inputs(const Example& example, float* sums) const {
    for_each_stretch([&]<typename Stretch>(Stretch sum, int row) {
      for (int place = 0; place < example.input_count; ++place)
        sum += Map<const Stretch>(pass_.weights + example.inputs[place] * 2 * nodes_ + row);
      Map<Stretch>(sums + row) = sum.max(0.0F).min(1.0F);
    });
  }

  void spread_to_inputs(const Example& example, const float* gradients) const {
    float* const gradient = pass_.gradient;
    const int stride = 2 * nodes_, inputs = example.input_count;
    for_each_stretch([&]<typename Stretch>(Stretch delta, int row) {
      delta = Map<const Stretch>(gradients + row);
      for (int place = 0; place < inputs; ++place)
        Map<Stretch>(gradient + example.inputs[place] * stride + row) += delta;
    });
  }

  const Pass& pass_;
  const int nodes_;
  const Map<const Matrix> second_weights_;
  const Map<const Column> output_weights_;
  Matrix sums_, first_, second_, second_gradients_;
};

inline float backpropagate(const Pass& pass) {
  Layers layers(pass);
  layers.forward();
  const float squares = layers.loss();
  layers.backward();
  return squares;
}

// A piece at a time, so that the four sweeps find it in the cache.
inline void adam_step(const AdamStep& step) {
  constexpr int kPiece = 512;
  for (int start = 0; start < step.size; start += kPiece) {
    const int size = step.size - start < kPiece ? step.size - start : kPiece;
    const Map<const Array> gradient(step.gradient + start, size), limits(step.limits + start, size);
    Map<Array> weights(step.weights + start, size), mean(step.mean + start, size);
    Map<Array> first_moment(step.first_moment + start, size), second_moment(step.second_moment + start, size);
    first_moment = step.beta1 * first_moment + (1 - step.beta1) * (gradient + kMinGradient);
    second_moment = step.beta2 * second_moment + (1 - step.beta2) * (gradient.square() + kMinGradient * kMinGradient);
    weights = (weights - step.rate * first_moment / (second_moment.sqrt() + 1e-8F)).max(-limits).min(limits);
    mean += step.weight_in_mean * weights;
  }
}

}  // namespace
}  // namespace damier
