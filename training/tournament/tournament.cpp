#include "training/tournament/tournament.hpp"

namespace damier {

std::vector<Pairing> draw_pairings(std::size_t players, int opponents, Random random) {
  std::vector<Pairing> pairings;
  for (std::size_t black = 0; black < players; ++black) {
    std::vector<std::size_t> others;
    for (std::size_t white = 0; white < players; ++white)
      if (white != black || players == 1) others.push_back(white);
    random.shuffle(others);
    for (int game = 0; game < opponents; ++game) pairings.push_back({black, others[game % others.size()]});
  }
  return pairings;
}

std::vector<Outcomes> Tournament::outcomes() const {
  std::vector<Outcomes> outcomes(players);
  for (std::size_t game = 0; game < games.size(); ++game) {
    Outcomes& black = outcomes[pairings[game].black];
    Outcomes& white = outcomes[pairings[game].white];
    switch (games[game].result) {
      case Result::black_wins: ++black.wins, ++white.losses; break;
      case Result::white_wins: ++white.wins, ++black.losses; break;
      case Result::draw: ++black.draws, ++white.draws; break;
    }
  }
  return outcomes;
}

std::vector<double> Tournament::points(const Scoring& scoring) const {
  std::vector<double> points;
  for (const Outcomes& player : outcomes()) points.push_back(player.points(scoring));
  return points;
}

}  // namespace damier
