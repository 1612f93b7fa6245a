#include "engine/endgames/solver/solver.hpp"

#include <algorithm>

#include "engine/endgames/format/table_value.hpp"
#include "engine/support/error.hpp"
#include "engine/support/system.hpp"

namespace damier {
namespace {

// Whether captures and at most one crowning lead from the one to the other, with the same side to move. A run of
// captures can crown several men, so for fewer pieces only the totals count.
bool can_become(const Slice& from, const Slice& to) {
  const int own = to.own_kings + to.own_men, other = to.other_kings + to.other_men;
  if (own > from.own_kings + from.own_men || other > from.other_kings + from.other_men) return false;
  if (to.own_men > from.own_men || to.other_men > from.other_men) return false;
  return to.pieces() < from.pieces() || to.men() == from.men() - 1;
}

std::vector<std::uint8_t> expanded_outcomes(const TableFile& file) {
  const PageLayout layout{SliceIndex(file.slice())};
  std::vector<std::uint8_t> outcomes;
  outcomes.reserve(std::size_t{layout.outcome_pages} * kPageBytes);
  for (std::uint32_t number = 0; number < layout.outcome_pages; ++number) {
    const Page page = file.page(number);
    outcomes.insert(outcomes.end(), page.begin(), page.end());
  }
  return outcomes;
}

TableValue value_of_best_move(const Position& position, const WorkingTable& mirror, const SolvedSlices& solved) {
  constexpr TableValue kQuickestWin(Outcome::win, 1);
  TableValue best = TableValue::no_move();
  for (const Move move : legal_moves(position)) {
    const Position next = position.after(move);
    if (position.is_king_step(move))
      best = std::max(best, mirror.value(next).before_king_step());
    else if (move.is_jump() || next.kings != position.kings)
      best = std::max(best, TableValue::before_conversion(solved.outcome(next)));
    else
      best = std::max(best, TableValue::before_conversion(mirror.value(next).outcome()));
    if (best == kQuickestWin) break;
  }
  return best;
}

// Hands the blocks out in batches, since one without kings is a single position.
template <typename Work>
void for_each_batch(std::span<const Block> blocks, int threads, const Work& work) {
  const std::size_t batch = blocks.size() / (64 * static_cast<std::size_t>(threads)) + 1;
  parallel_for((blocks.size() + batch - 1) / batch, threads, [&](std::size_t job, int worker) {
    work(blocks.subspan(job * batch, std::min(batch, blocks.size() - job * batch)), worker);
  });
}

}  // namespace

void SolvedSlices::prepare_for(const Slice& slice) {
  for (const Slice& earlier : slices_up_to(kMaxTablePieces)) {
    Table& table = tables_[earlier.id()];
    if (!can_become(slice, earlier) && !can_become(slice.mirrored(), earlier))
      table = Table();
    else if (table.outcomes.empty())
      table = {SliceIndex(earlier), expanded_outcomes(open_(earlier))};
  }
}

Outcome SolvedSlices::outcome(const Position& position) const {
  const auto look_up = [this](const Position& quiet) {
    const Table& table = tables_[Slice::of(quiet).id()];
    const std::uint32_t number = table.index.of(quiet);
    return outcome_in(table.outcomes[PageLayout::outcome_byte(number)], number);
  };
  return *outcome_after_captures(position, look_up);
}

OutcomeCounts verify_block(const Block& block, const WorkingTable& table, const WorkingTable& mirror,
                           const SolvedSlices& solved) {
  OutcomeCounts counts;
  table.for_each_position(block, [&](const Position& position, std::uint32_t number) {
    const TableValue value = table[number].value();
    if (value != value_of_best_move(position, mirror, solved) || table[number].is_quiet() == must_capture(position))
      throw Error("position {} of {} disagrees with its successors", number, table.slice().name());
    counts.wins += value.outcome() == Outcome::win ? 1 : 0;
    counts.draws += value.outcome() == Outcome::draw ? 1 : 0;
    counts.losses += value.outcome() == Outcome::loss ? 1 : 0;
    counts.max_distance = std::max(counts.max_distance, value.distance());
  });
  return counts;
}

std::vector<SolvedTable> solve_slice(const Slice& slice, SolvedSlices& solved, int threads,
                                     const std::function<void(double)>& on_progress) {
  solved.prepare_for(slice);
  std::vector<WorkingTable> working;
  working.emplace_back(slice);
  if (slice.mirrored() != slice) working.emplace_back(slice.mirrored());
  WorkingTable &table = working.front(), &mirror = working.back();

  const std::vector<std::vector<Block>> stages = table.stages();
  std::size_t all_blocks = 0, finished_blocks = 0;
  for (const std::vector<Block>& stage : stages) all_blocks += stage.size();
  std::vector<std::array<OutcomeCounts, 2>> counted(threads);
  for (const std::vector<Block>& stage : stages) {
    for_each_batch(stage, threads, [&](std::span<const Block> blocks, int) {
      for (const Block& block : blocks) solve_block(block, table, mirror, solved);
    });
    for_each_batch(stage, threads, [&](std::span<const Block> blocks, int worker) {
      std::array<OutcomeCounts, 2> batch;
      for (const Block& block : blocks) {
        batch[0] += verify_block(block, table, mirror, solved);
        if (&mirror != &table) batch[1] += verify_block(block.turned(), mirror, table, solved);
      }
      for (const int side : {0, 1}) counted[worker][side] += batch[side];
    });
    finished_blocks += stage.size();
    if (on_progress) on_progress(static_cast<double>(finished_blocks) / static_cast<double>(all_blocks));
  }

  std::vector<SolvedTable> tables;
  for (std::size_t side = 0; side < working.size(); ++side) {
    const Slice& held = working[side].slice();
    OutcomeCounts counts;
    for (const std::array<OutcomeCounts, 2>& by_worker : counted) counts += by_worker[side];
    if (counts.positions() != held.positions())
      throw Error("verified {} of the {} positions of {}", counts.positions(), held.positions(), held.name());
    tables.push_back({held, table_file_bytes(held, counts, packed_pages(working[side], threads))});
  }
  return tables;
}

namespace {

// Calls put(place, value) for `count` numbers from `first`. An entry that is not `kept` takes the value of the last
// one that is, or at the start that of the first, to make long runs.
template <typename Kept, typename Put>
void fill_runs(const WorkingTable& table, std::uint32_t first, std::uint32_t count, const Kept& kept, const Put& put) {
  const std::uint32_t end = std::min(first + count, table.index().size());
  std::uint32_t source = first;
  while (source + 1 < end && !kept(table[source])) ++source;
  Entry running = table[source];
  for (std::uint32_t number = first; number < first + count; ++number) {
    const Entry entry = number < end ? table[number] : Entry();
    running = kept(entry) ? entry : running;
    put(number - first, running.value());
  }
}

Page outcome_page(const WorkingTable& table, std::uint32_t page_number) {
  constexpr std::uint32_t kOutcomes = kPageBytes * kOutcomesInAByte;
  Page page{};
  fill_runs(
      table, page_number * kOutcomes, kOutcomes, [](Entry entry) { return entry.is_quiet(); },
      [&](std::uint32_t place, TableValue value) {
        page[PageLayout::outcome_byte(place)] |= outcome_bits(value.outcome(), place);
      });
  return page;
}

Page distance_page(const WorkingTable& table, std::uint32_t page_number) {
  const auto is_slow_win = [](Entry entry) {
    return bool(unsigned{entry.value() > TableValue()} & unsigned{entry.value() < TableValue(Outcome::win, 1)});
  };
  Page page{};
  fill_runs(table, page_number * kPageBytes, kPageBytes, is_slow_win,
            [&](std::uint32_t place, TableValue value) { page[place] = static_cast<std::uint8_t>(value.distance()); });
  return page;
}

}  // namespace

std::vector<std::string> packed_pages(const WorkingTable& table, int threads) {
  const PageLayout layout(table.index());
  std::vector<std::string> pages(layout.pages());
  parallel_for(pages.size(), threads, [&](std::size_t job, int) {
    const auto number = static_cast<std::uint32_t>(job);
    const Page page = number < layout.outcome_pages ? outcome_page(table, number)
                                                    : distance_page(table, number - layout.outcome_pages);
    pages[job] = compress_page(page);
    if (expand_page(pages[job]) != page) throw Error("page {} of {} was packed wrongly", job, table.slice().name());
  });
  return pages;
}

}  // namespace damier
