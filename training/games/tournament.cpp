#include "training/games/tournament.hpp"

#include <cmath>

namespace damier {

double value_for_black(const PlayedGame& played, double material_weight) {
  if (played.result != Result::draw) return played.result == Result::black_wins ? 1 : -1;
  const Position& last = played.game.position();
  return std::tanh(material_weight * material_lead(last.side == Colour::black ? last : last.passed()));
}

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

std::vector<Tally> Tournament::outcomes() const {
  std::vector<Tally> outcomes(players);
  for (std::size_t game = 0; game < games.size(); ++game) {
    outcomes[pairings[game].black].add_unpaired(score_for(Colour::black, games[game].result));
    outcomes[pairings[game].white].add_unpaired(score_for(Colour::white, games[game].result));
  }
  return outcomes;
}

std::vector<double> Tournament::points(const Scoring& scoring) const {
  std::vector<double> points;
  for (const Tally& own : outcomes())
    points.push_back(static_cast<double>(own.wins) * scoring.win + static_cast<double>(own.draws) * scoring.draw +
                     static_cast<double>(own.losses) * scoring.loss);
  const auto beyond_a_draw = [&](double value) {
    return std::abs(value) * ((value > 0 ? scoring.win : scoring.loss) - scoring.draw);
  };
  for (std::size_t game = 0; game < games.size(); ++game) {
    if (games[game].result != Result::draw) continue;
    const double value = value_for_black(games[game], scoring.material_weight);
    points[pairings[game].black] += beyond_a_draw(value);
    points[pairings[game].white] += beyond_a_draw(-value);
  }
  return points;
}

}  // namespace damier
