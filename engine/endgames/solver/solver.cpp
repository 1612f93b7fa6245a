#include "engine/endgames/solver/solver.hpp"

#include <algorithm>

#include "engine/endgames/solver/packing.hpp"
#include "engine/endgames/solver/retrograde.hpp"
#include "engine/endgames/solver/verification.hpp"
#include "engine/support/parallel.hpp"

namespace damier {
namespace {

// Hands the blocks out in batches, since one without kings is a single position.
template <typename Work>
void for_each_batch(std::span<const Block> blocks, int threads, const Work& work) {
  const std::size_t batch = blocks.size() / (64 * static_cast<std::size_t>(threads)) + 1;
  parallel_for((blocks.size() + batch - 1) / batch, threads, [&](std::size_t job, int worker) {
    work(blocks.subspan(job * batch, std::min(batch, blocks.size() - job * batch)), worker);
  });
}

}  // namespace

std::vector<SolvedTable> solve_slice(const Slice& slice, SolvedSlices& solved, int threads,
                                     const std::function<void(double)>& on_progress) {
  solved.prepare_for(slice);
  std::vector<WorkingTable> drafts;
  drafts.emplace_back(slice);
  if (slice.mirrored() != slice) drafts.emplace_back(slice.mirrored());
  WorkingTable &draft = drafts.front(), &mirror = drafts.back();

  const std::vector<std::vector<Block>> stages = draft.stages();
  std::size_t all_blocks = 0, finished_blocks = 0;
  for (const std::vector<Block>& stage : stages) all_blocks += stage.size();
  std::vector<std::array<OutcomeCounts, 2>> counted(threads);
  for (const std::vector<Block>& stage : stages) {
    for_each_batch(stage, threads, [&](std::span<const Block> blocks, int) {
      for (const Block& block : blocks) solve_block(block, draft, mirror, solved);
    });
    for_each_batch(stage, threads, [&](std::span<const Block> blocks, int worker) {
      std::array<OutcomeCounts, 2> batch;
      for (const Block& block : blocks) {
        batch[0] += verify_block(block, draft, mirror, solved);
        if (&mirror != &draft) batch[1] += verify_block(block.turned(), mirror, draft, solved);
      }
      for (const int side : {0, 1}) counted[worker][side] += batch[side];
    });
    finished_blocks += stage.size();
    if (on_progress) on_progress(static_cast<double>(finished_blocks) / static_cast<double>(all_blocks));
  }

  std::vector<SolvedTable> tables;
  for (std::size_t side = 0; side < drafts.size(); ++side) {
    const Slice& held = drafts[side].slice();
    OutcomeCounts census;
    for (const std::array<OutcomeCounts, 2>& by_worker : counted) census += by_worker[side];
    if (census.positions() != held.positions())
      throw Error("verified {} of the {} positions of {}", census.positions(), held.positions(), held.name());
    tables.push_back({held, table_file_bytes(held, census, packed_pages(drafts[side], threads))});
  }
  return tables;
}

}  // namespace damier
