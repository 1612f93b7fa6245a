#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace damier {

// Stafford's variant 13 of the MurmurHash3 finaliser: every bit of the input moves every bit of the output.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// SplitMix64. The distributions are our own because those of the standard library differ between its makers,
// and a seed must give one result.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  // An independent stream for a named or numbered job. This one does not advance.
  [[nodiscard]] Random fork(std::string_view job) const;
  [[nodiscard]] Random fork(std::uint64_t job) const { return Random(state_ ^ scramble(job + kIncrement)); }

  std::uint64_t bits() { return scramble(state_ += kIncrement); }

  // From 0 to count - 1. The bias, count / 2^64, is beyond any measurement.
  template <typename Integer>
  Integer below(Integer count) {
    return static_cast<Integer>(bits() % static_cast<std::uint64_t>(count));
  }

  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  bool chance(double probability) { return uniform() < probability; }
  double normal();

  template <typename Range>
  const auto& pick(const Range& items) {
    return items[below(items.size())];
  }

  template <typename Range>
  void shuffle(Range& items) {
    for (auto left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  static constexpr std::uint64_t kIncrement = 0x9e3779b97f4a7c15;
  std::uint64_t state_;
};

}  // namespace damier
