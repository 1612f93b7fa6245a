#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "engine/support/error.hpp"

namespace damier::pdn {

// Checks that the move numbers of a line of play count its moves. A number usually stands for two plies, of which
// either side's may be the first; some programs number each ply. Any move may go without one in the first case.
class Numbering {
 public:
  // From a position that was set up, the count may start anywhere.
  Numbering() = default;
  explicit Numbering(std::int64_t first) : earliest_(2 * first), latest_(2 * first + 1), next_if_each_ply_(first) {}

  // Takes the number that is written before the next move. Throws an Error if it is not that move's.
  void check(std::int64_t number) {
    const std::int64_t due = earliest_ <= latest_ ? earliest_ / 2 : next_if_each_ply_.value_or(0);
    earliest_ = std::max(earliest_, 2 * number);
    latest_ = std::min(latest_, 2 * number + 1);
    numbers_each_ply_ &= next_if_each_ply_.value_or(number) == number;
    if (earliest_ > latest_ && !numbers_each_ply_)
      throw Error("the move number {} is out of order: move {} comes next", number, due);
    next_if_each_ply_ = last_number_ = number;
    has_number_ = true;
  }

  [[nodiscard]] Numbering after_move() const {
    Numbering next = *this;
    ++next.earliest_;
    ++next.latest_;
    if (next.next_if_each_ply_) ++*next.next_if_each_ply_;
    next.numbers_each_ply_ &= has_number_;
    next.has_number_ = false;
    return next;
  }

  // Whether the next move has had a number, and whether it is the first that the last number does not cover.
  [[nodiscard]] bool has_number() const { return has_number_; }
  [[nodiscard]] bool is_number_due() const { return earliest_ == 2 * (last_number_ + 1); }

 private:
  // The next move may be any of these plies, where those of move n are 2n and 2n + 1.
  std::int64_t earliest_ = 0, latest_ = INT32_MAX;
  std::int64_t last_number_ = 0;
  std::optional<std::int64_t> next_if_each_ply_;
  bool numbers_each_ply_ = true, has_number_ = false;
};

}  // namespace damier::pdn
