#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/endgames/format/table_file.hpp"
#include "engine/endgames/solver/working_table.hpp"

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

// Fills in a block of `table` and its turned twin in `mirror`, the table with the other side to move, which may be the
// same one. The stages before the block's must be finished. Different threads may solve different blocks of a stage.
void solve_block(const Block& block, WorkingTable& table, WorkingTable& mirror, const SolvedSlices& solved);

// Checks that each position of the block has the outcome and distance of its best move, and counts them. It works
// forwards, with the moves of the game itself, and so shares none of the solver's. Throws an Error at a wrong one.
[[nodiscard]] OutcomeCounts verify_block(const Block& block, const WorkingTable& table, const WorkingTable& mirror,
                                         const SolvedSlices& solved);

// The compressed pages of a finished table, each expanded again to check it.
[[nodiscard]] std::vector<std::string> packed_pages(const WorkingTable& table, int threads);

struct SolvedTable {
  Slice slice;
  std::string file_bytes;
};

// Makes the tables of a slice and of its mirror, which need each other: solves, verifies and compresses them.
// `on_progress` is told the share that is done. The bytes do not depend on the number of threads.
[[nodiscard]] std::vector<SolvedTable> solve_slice(const Slice& slice, SolvedSlices& solved, int threads,
                                                   const std::function<void(double)>& on_progress = {});

}  // namespace damier
