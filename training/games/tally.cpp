#include "training/games/tally.hpp"

#include <algorithm>
#include <numeric>

namespace damier {

void Tally::add_pair(GameScore first, GameScore second) {
  add_unpaired(first);
  complete_pair(first, second);
}

void Tally::complete_pair(GameScore first, GameScore second) {
  add_unpaired(second);
  ++pentanomial[static_cast<std::size_t>(first) + static_cast<std::size_t>(second)];
}

void Tally::add_unpaired(GameScore game) {
  ++(game == GameScore::win ? wins : game == GameScore::draw ? draws : losses);
}

std::int64_t Tally::pairs() const { return std::reduce(pentanomial.begin(), pentanomial.end()); }

Tally Tally::reversed() const {
  Tally other{losses, draws, wins, pentanomial};
  std::ranges::reverse(other.pentanomial);
  return other;
}

Tally& Tally::operator+=(const Tally& other) {
  wins += other.wins;
  draws += other.draws;
  losses += other.losses;
  for (std::size_t kind = 0; kind < pentanomial.size(); ++kind) pentanomial[kind] += other.pentanomial[kind];
  return *this;
}

}  // namespace damier
