#include "engine/endgames/format/slice.hpp"

#include <algorithm>

#include "engine/support/error.hpp"

namespace damier {
namespace {

// A lone man goes on by a row. Of several, the leader can also be passed by one that comes up beside it.
int stage_of_side(int men, int leader) {
  if (leader == Subslice::kAnywhere) return 0;
  const int squares_ahead = kSquaresForMen - 1 - leader;
  return men == 1 ? squares_ahead / 4 : squares_ahead;
}

std::vector<int> leaders(int men, bool divided) {
  if (!divided || men == 0) return {Subslice::kAnywhere};
  std::vector<int> squares;
  for (int leader = men - 1; leader < kSquaresForMen; ++leader) squares.push_back(leader);
  return squares;
}

}  // namespace

bool Slice::leads_to(const Slice& later) const {
  const auto is_within = [this](const Slice& to) {
    return to.own() <= own() && to.other() <= other() && to.own_men <= own_men && to.other_men <= other_men;
  };
  return is_within(later) || is_within(later.mirrored());
}

std::uint64_t Slice::positions() const {
  // Only a side's own men can stand on its back row, so those take no square from the other side's men.
  constexpr int kBackRow = kSquareCount - kSquaresForMen;
  std::uint64_t of_men = 0;
  for (int at_home = 0; at_home <= own_men; ++at_home) {
    const int away = own_men - at_home;
    of_men += std::uint64_t{choose(kBackRow, at_home)} * choose(kSquaresForMen - kBackRow, away) *
              choose(kSquaresForMen - away, other_men);
  }
  return of_men * choose(kSquareCount - men(), own_kings) * choose(kSquareCount - men() - own_kings, other_kings);
}

std::string Slice::name() const { return fmt::format("{}k{}m-{}k{}m", own_kings, own_men, other_kings, other_men); }

std::vector<Slice> slices_up_to(int pieces) {
  std::vector<Slice> slices;
  for (int count = 2; count <= pieces; ++count)
    for (int men = 0; men <= count; ++men)
      for (int own_men = 0; own_men <= men; ++own_men)
        for (int own_kings = 0; own_kings <= count - men; ++own_kings)
          if (const int own = own_kings + own_men; own > 0 && own < count)
            slices.push_back({own_kings, own_men, count - men - own_kings, men - own_men});
  return slices;
}

Slice slice_named(std::string_view name) {
  for (const Slice& slice : slices_up_to(kMaxTablePieces))
    if (slice.name() == lower_case(name)) return slice;
  throw Error("{} is no slice: expected a name such as 2k1m-0k2m, with up to {} pieces and some on each side",
              in_quotes(name), kMaxTablePieces);
}

int Subslice::stage() const {
  return stage_of_side(slice.own_men, own_leader) + stage_of_side(slice.other_men, other_leader);
}

std::vector<Subslice> subslices_of(const Slice& slice, bool divided) {
  std::vector<Subslice> subslices;
  for (const int own : leaders(slice.own_men, divided))
    for (const int other : leaders(slice.other_men, divided))
      if (own + other != kSquareCount - 1) subslices.push_back({slice, own, other});  // Not both on one square.
  std::ranges::stable_sort(subslices, {}, &Subslice::stage);
  return subslices;
}

}  // namespace damier
