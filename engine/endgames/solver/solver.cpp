#include "engine/endgames/solver/solver.hpp"

#include <algorithm>

#include "engine/support/system.hpp"

namespace damier {
namespace {

// Hands the blocks out in batches, since one without kings is a single position.
template <typename Work>
void for_each_batch(std::span<const Block> blocks, int threads, const Work& work) {
  const std::size_t batch = blocks.size() / (64 * static_cast<std::size_t>(threads)) + 1;
  parallel_for((blocks.size() + batch - 1) / batch, threads, [&](std::size_t job, int /*worker*/) {
    work(blocks.subspan(job * batch, std::min(batch, blocks.size() - job * batch)));
  });
}

}  // namespace

SolvedSlices::SolvedSlices(Opener open, int cache_megabytes)
    : open_(std::move(open)), tables_(std::make_unique<TableSet>(TableSet::kAnyPages, cache_megabytes)) {}

void SolvedSlices::prepare_for(const Slice& slice) {
  for (const Slice& earlier : slices_up_to(slice.pieces()))
    if (slice.leads_to(earlier) && !earlier.leads_to(slice) && !tables_->has(earlier)) add(open_(earlier));
}

Outcome SolvedSlices::outcome(const Position& position) const {
  const auto look_up = [this](const Position& quiet) {
    const std::optional<Outcome> stored = tables_->outcome(quiet);
    if (!stored) tables_->throw_fault(Slice::of(quiet));
    return stored;
  };
  return *outcome_after_captures(position, look_up);
}

std::vector<SolvedSubslice> solve_subslice(const Subslice& subslice, const SolvedSlices& solved, bool distances,
                                           int threads, const std::function<void(double)>& on_progress) {
  std::vector<WorkingTable> working;
  working.emplace_back(subslice);
  if (subslice.mirrored() != subslice) working.emplace_back(subslice.mirrored());
  WorkingTable &table = working.front(), &mirror = working.back();

  const std::vector<std::vector<Block>> stages = table.stages();
  std::size_t all_blocks = 0, finished_blocks = 0;
  for (const std::vector<Block>& stage : stages) all_blocks += stage.size();
  std::vector<SolvedSubslice> results(working.size());
  std::mutex counting;
  for (const std::vector<Block>& stage : stages) {
    for_each_batch(stage, threads, [&](std::span<const Block> blocks) {
      for (const Block& block : blocks) solve_block(block, table, mirror, solved);
    });
    for_each_batch(stage, threads, [&](std::span<const Block> blocks) {
      OutcomeCounts own, mirrored;
      for (const Block& block : blocks) {
        own += verify_block(block, table, mirror, solved);
        if (&mirror != &table) mirrored += verify_block(block.turned(), mirror, table, solved);
      }
      const std::scoped_lock lock(counting);
      results.front().counts += own;
      results.back().counts += mirrored;
    });
    finished_blocks += stage.size();
    if (on_progress && !stage.empty())
      on_progress(static_cast<double>(finished_blocks) / static_cast<double>(all_blocks));
  }

  for (std::size_t side = 0; side < working.size(); ++side)
    results[side] = {working[side].subslice(), results[side].counts, packed_pages(working[side], threads, distances)};
  return results;
}

std::uint64_t bytes_to_solve(const Subslice& subslice) {
  const SliceIndex index(subslice);
  const std::uint64_t entries = std::uint64_t{index.size()} * (subslice == subslice.mirrored() ? 1 : 2);
  return entries + 2 * sizeof(Block) * (index.size() / index.block_size());
}

void require_all_positions(const Slice& slice, const OutcomeCounts& counts) {
  if (counts.positions() != slice.positions())
    throw Error("verified {} of the {} positions of {}", counts.positions(), slice.positions(), slice.name());
}

std::string undivided_file_bytes(const SolvedSubslice& solved, bool distances) {
  const Slice& slice = solved.subslice.slice;
  require_all_positions(slice, solved.counts);
  return table_file_bytes(slice, solved.counts, solved.pages, distances);
}

}  // namespace damier
