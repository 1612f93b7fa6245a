#include "engine/endgames/solver/solved_slices.hpp"

#include "engine/endgames/format/captures.hpp"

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

}  // namespace damier
