#include "training/games/openings.hpp"

#include <algorithm>
#include <array>

#include "training/games/openings_file.hpp"

namespace damier {
namespace {

struct BallotSet {
  std::string_view name;
  std::vector<Game> (*make)();
};
constexpr std::array<BallotSet, 4> kBallotSets{{{"3move", three_move_ballots},
                                                {"2move", two_move_ballots},
                                                {"11man", eleven_man_ballots},
                                                {"11man-acf", acf_eleven_man_ballots}}};

}  // namespace

bool names_ballots(std::string_view name) { return std::ranges::count(kBallotSets, name, &BallotSet::name) > 0; }

OpeningList load_opening_list(const std::string& name, std::optional<std::size_t> max_plies) {
  const auto* const set = std::ranges::find(kBallotSets, name, &BallotSet::name);
  if (set == kBallotSets.end()) return read_openings_file(name, max_plies);
  OpeningList ballots;
  for (Game& ballot : set->make()) ballots.push_back(playable(std::move(ballot), max_plies));
  return ballots;
}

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
