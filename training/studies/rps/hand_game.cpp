#include "training/studies/rps/hand_game.hpp"

namespace damier::studies::rps {

MatchScore play_match(Player& player, Player& opponent, int rounds, const Random& random) {
  Random for_player = random.fork("player"), for_opponent = random.fork("opponent");
  MatchScore score;
  while (score.rounds() < rounds) {
    const std::optional<Hand> own = player.choose(for_player);
    const std::optional<Hand> other = own ? opponent.choose(for_opponent) : std::nullopt;
    if (!own || !other) break;
    player.observe(*own, *other);
    opponent.observe(*other, *own);
    const Result result = result_of(*own, *other);
    ++(result == Result::win ? score.wins : result == Result::loss ? score.losses : score.draws);
  }
  return score;
}

}  // namespace damier::studies::rps
