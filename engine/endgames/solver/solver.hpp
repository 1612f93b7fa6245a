#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/endgames/format/table_set.hpp"
#include "engine/endgames/solver/working_table.hpp"

namespace damier {

// The outcomes of finished tables and subslices, for the moves that leave the subslice in hand.
class SolvedSlices {
 public:
  using Opener = std::function<TableFile(const Slice&)>;

  explicit SolvedSlices(Opener open, int cache_megabytes = 512);

  // Opens all that captures and crownings can lead to from this slice and its mirror.
  void prepare_for(const Slice& slice);
  // For a table that is being made, each time that it has grown.
  void add(TableFile file) { tables_->add(std::move(file)); }

  // Throws an Error if a table cannot be read.
  [[nodiscard]] Outcome outcome(const Position& position) const;

 private:
  Opener open_;
  std::unique_ptr<TableSet> tables_;
};

// Fills in a block of `table` and its turned twin in `mirror`, the table with the other side to move, which may be the
// same one. The stages before the block's must be finished. Different threads may solve different blocks of a stage.
void solve_block(const Block& block, WorkingTable& table, WorkingTable& mirror, const SolvedSlices& solved);

// Checks that each position of the block that a file would keep has the outcome and distance of its best move, and
// counts all. It works forwards, with the moves of the game itself, and so shares none of the solver's. Throws an Error
// at a wrong one.
[[nodiscard]] OutcomeCounts verify_block(const Block& block, const WorkingTable& table, const WorkingTable& mirror,
                                         const SolvedSlices& solved);

// The compressed pages of a finished table, each expanded again to check it.
[[nodiscard]] std::vector<std::string> packed_pages(const WorkingTable& table, int threads, bool distances);

struct SolvedSubslice {
  Subslice subslice;
  OutcomeCounts counts;
  std::vector<std::string> pages;

  static auto stored(auto& it) { return std::tie(it.subslice, it.counts, it.pages); }
};

// Solves, verifies and compresses a subslice and its mirror, which need each other. `solved` must be prepared for the
// slice, and have its earlier stages. Several may be solved at once. `on_progress` is told the share that is done.
[[nodiscard]] std::vector<SolvedSubslice> solve_subslice(const Subslice& subslice, const SolvedSlices& solved,
                                                         bool distances, int threads,
                                                         const std::function<void(double)>& on_progress = {});
// About the most memory that this takes.
[[nodiscard]] std::uint64_t bytes_to_solve(const Subslice& subslice);

// Throws an Error unless as many positions were verified as the slice has.
void require_all_positions(const Slice& slice, const OutcomeCounts& counts);

// The file of a slice that is solved in one piece.
[[nodiscard]] std::string undivided_file_bytes(const SolvedSubslice& solved, bool distances);

// An estimate, which for a slice together with its mirror may be off by a factor of two.
struct TableCost {
  double processor_seconds = 0, bytes = 0;
};
[[nodiscard]] TableCost cost_of_a_position(const Slice& slice, bool distances);

}  // namespace damier
