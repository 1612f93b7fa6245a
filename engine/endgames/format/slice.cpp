#include "engine/endgames/format/slice.hpp"

#include "engine/support/text.hpp"

namespace damier {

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

std::vector<Slice> built_in_slices() {
  std::vector<Slice> slices = slices_up_to(kBuiltInPieces);
  slices.push_back({.own_kings = 2, .other_kings = 3});
  slices.push_back({.own_kings = 3, .other_kings = 2});
  return slices;
}

}  // namespace damier
