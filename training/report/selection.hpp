#pragma once

#include <array>
#include <cstdint>

namespace damier::report {

// The generations of which the page shows some part: all of them, or else the first, the last and round numbers
// between.
class Selection {
 public:
  // It has at most `most` generations beside the first and the last.
  Selection(int last, std::int64_t most) : last_(last) {
    // The steps are 1, 2, 5, 10, 20, 50 and so on.
    for (std::int64_t power = 1;; power *= 10)
      for (const int digit : std::array{1, 2, 5}) {
        step_ = digit * power;
        if (last / step_ <= most) return;
      }
  }

  [[nodiscard]] int last() const { return last_; }
  [[nodiscard]] bool has(int generation) const {
    return generation <= last_ && (generation == 1 || generation == last_ || generation % step_ == 0);
  }

 private:
  int last_;
  std::int64_t step_ = 1;
};

}  // namespace damier::report
