#pragma once

#include <vector>

#include "engine/endgames/format/table_file.hpp"

namespace damier {

// The outcomes of finished tables, expanded in memory, for the captures and crownings of the slice in hand.
class SolvedSlices {
 public:
  using Opener = std::function<TableFile(const Slice&)>;

  explicit SolvedSlices(Opener open) : open_(std::move(open)), tables_(Slice::kIds) {}

  // Reads all that a capture or a crowning can lead to from this slice and its mirror, and forgets the rest.
  void prepare_for(const Slice& slice);

  [[nodiscard]] Outcome outcome(const Position& position) const;

 private:
  struct Table {
    SliceIndex index;
    std::vector<std::uint8_t> outcomes;
  };

  Opener open_;
  std::vector<Table> tables_;
};

}  // namespace damier
