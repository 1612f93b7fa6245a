#include "training/games/openings.hpp"

#include <array>

namespace damier {
namespace {

constexpr std::array kMenToRemove{0, 0, 0, 0, 0, 0, 0, 0, 2, 3, 4, 6};
// Openings in which a side is a piece behind teach little, and are kept this seldom.
constexpr double kChanceOfUneven = 0.04;

Squares less_some(Squares men, int count, Random& random) {
  while (count > 0) {
    const Square square = square_at(random.below(kSquareCount));
    if (men.has(square)) --count;
    men -= Squares(square);
  }
  return men;
}

}  // namespace

Game random_opening(Random random, int min_plies) {
  const int removed = random.pick(kMenToRemove);
  const int plies = min_plies + random.below(kMaxPliesAtRandom - min_plies + 1);
  for (;;) {
    const Squares black = less_some(Position::start().own, removed, random);
    Position position{black, less_some(Position::start().other, removed, random), Squares()};
    for (int ply = 0; can_move(position) && (ply < plies || must_capture(position)); ++ply)
      position = position.after(random.pick(legal_moves(position)));
    if (!can_move(position)) continue;
    if (position.own.count() == position.other.count() || random.chance(kChanceOfUneven)) return Game(position);
  }
}

}  // namespace damier
