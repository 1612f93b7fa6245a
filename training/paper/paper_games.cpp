#include "training/paper/paper_games.hpp"

#include <memory>

#include "training/tournament/piece_counter.hpp"

namespace damier {

Chooser paper_player(const PackedNetwork& network, Horizon horizon) {
  return [search = std::make_shared<PaperSearch>(network, horizon)](const Game& game) {
    return search->best_move(game.position());
  };
}

Tournament play_paper_tournament(std::span<const PackedNetwork> field, const PaperSettings& settings,
                                 const Random& random, const Crew& crew) {
  Tournament tournament{field.size(), draw_pairings(field.size(), settings.opponents, random)};
  tournament.games = crew(tournament.pairings.size(), [&](std::size_t game) {
    const Pairing pairing = tournament.pairings[game];
    return play_game(Game(), paper_player(field[pairing.black], settings.horizon),
                     paper_player(field[pairing.white], settings.horizon), settings.rules());
  });
  return tournament;
}

Tally measure_against_piece_counter(const PackedNetwork& network, std::size_t pairs, Horizon horizon,
                                    const GameRules& rules, const Random& random, const Crew& crew) {
  return tally_of(crew(pairs, [&](std::size_t pair) {
    return play_piece_counter(paper_player(network, horizon), pair, horizon, rules, random);
  }));
}

}  // namespace damier
