#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "engine/endgames/solver/solver.hpp"

// The rates are for one core of an AMD EPYC. Of eight pieces, only slices that are mostly kings have been timed.
namespace damier {
namespace {

// For up to six pieces, seven and eight. The larger a block, the less of it stays in the processor's cache.
constexpr std::array<double, kMaxTablePieces - kMaxUndividedPieces + 1> kSecondsAPosition{165e-9, 310e-9, 480e-9};

// Men shorten the distances of a side that is ahead, since a man's move ends the count.
struct BytesAPosition {
  double outcome, distance_among_kings, factor_for_each_man;
};
// By the stronger side's lead in pieces. The last serves any greater lead.
constexpr std::array kBytesByLead{BytesAPosition{0.055, 0.022, 1}, BytesAPosition{0.018, 0.15, 0.55},
                                  BytesAPosition{0.0025, 0.03, 0.6}, BytesAPosition{0.0008, 0.008, 0.6}};

}  // namespace

TableCost cost_of_a_position(const Slice& slice, bool distances) {
  const std::size_t lead = std::abs(slice.own() - slice.other());
  const BytesAPosition& bytes = kBytesByLead[std::min(lead, kBytesByLead.size() - 1)];
  const double distance_bytes = bytes.distance_among_kings * std::pow(bytes.factor_for_each_man, slice.men());
  return {kSecondsAPosition[std::max(0, slice.pieces() - kMaxUndividedPieces)],
          bytes.outcome + (distances ? distance_bytes : 0)};
}

}  // namespace damier
