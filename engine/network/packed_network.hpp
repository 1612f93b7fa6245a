#pragma once

#include <limits>
#include <optional>

#include "engine/network/kernel_choice.hpp"
#include "engine/network/packed_paper.hpp"
#include "engine/network/packed_strong.hpp"

namespace damier {

// What one thread remembers of the boards that it gave a network last, for each side to move.
struct Accumulators {
  std::array<PaperAccumulator, 2> paper;
  std::array<StrongAccumulator, 2> strong;
};

// A network of either kind, made ready for a kernel. It never changes, so threads may share it.
class PackedNetwork {
 public:
  explicit PackedNetwork(const Network& network, const Kernel& kernel = chosen_kernel());

  [[nodiscard]] bool is_paper() const { return paper_.has_value(); }
  [[nodiscard]] Accumulators empty_accumulators() const;

  // The lead is the sum of two parts, of which the first is cheap and the second is never larger than reach().
  // Only a paper network has such a bound; all of a strong one's lead is judgement.
  [[nodiscard]] Lead material(const Position& position) const { return paper_ ? paper_->material(position) : 0; }
  [[nodiscard]] Lead judgement(const Position& position, Accumulators& last) const {
    if (paper_) return paper_->judgement(position.seen_by_mover(), last.paper[index(position.side)]);
    return static_cast<Lead>(strong_->lead(position, last.strong[index(position.side)])) / StrongNetwork::kLeadUnit;
  }
  [[nodiscard]] Lead reach() const { return paper_ ? paper_->reach() : std::numeric_limits<Lead>::infinity(); }

  [[nodiscard]] Lead lead(const Position& position, Accumulators& last) const {
    return material(position) + judgement(position, last);
  }

 private:
  std::optional<PackedPaper> paper_;
  std::optional<PackedStrong> strong_;
};

}  // namespace damier
