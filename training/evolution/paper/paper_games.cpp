#include "training/evolution/paper/paper_games.hpp"

#include <algorithm>
#include <memory>

#include "engine/search/paper/plain_checkers.hpp"
#include "engine/search/plain/plain_search.hpp"
#include "training/games/openings.hpp"
#include "training/games/seen_games.hpp"

namespace damier {
namespace {

// The baseline of a run: the paper's search with a count of the pieces in the place of a network. It draws lots among
// equal moves.
MoveChooser piece_counter(Horizon horizon, Random random) {
  return [horizon, random](const Game& game) mutable {
    constexpr float kAboveAnyLead = 32;
    const auto count = [](const Position& position) { return material_lead(position) / kAboveAnyLead; };
    const PlainCheckers<decltype(count)> checkers{count, horizon.max_forced, horizon.quiescence};
    MoveList moves = legal_moves(game.position());
    random.shuffle(moves);
    Move best = moves[0];
    float best_value = -2;
    for (const Move move : moves) {
      const float value =
          -plain::alpha_beta(checkers, {game.position().after(move)}, horizon.depth - 1, -2.0F, -best_value).value;
      if (value <= best_value) continue;
      best = move;
      best_value = value;
    }
    return best;
  };
}

}  // namespace

MoveChooser paper_player(const PackedNetwork& network, Horizon horizon) {
  return [search = std::make_shared<PaperSearch>(network, horizon)](const Game& game) {
    return search->best_move(game.position());
  };
}

GameSetup draw_setup(const PaperSettings& settings, const Random& random) {
  Horizon horizon = settings.horizon;
  if (settings.min_depth > 0) horizon.depth -= random.fork("depth").below(horizon.depth - settings.min_depth + 1);
  return {settings.openings == Openings::random ? random_opening(random.fork("opening")) : Game(), horizon};
}

Tally measure_against_piece_counter(const PackedNetwork& network, std::size_t pairs, Horizon horizon,
                                    const GameRules& rules, const Random& random, const WorkerPool& pool,
                                    const std::function<void(const GamePair&)>& keep) {
  constexpr std::size_t kPairsInMemory = 2000, kBallotPlies = 3;
  std::vector<Game> ballots = three_move_ballots();
  random.fork("ballots").shuffle(ballots);
  Tally tally;
  SeenGames seen;
  for (std::size_t first = 0; first < pairs; first += kPairsInMemory) {
    const std::vector<GamePair> played = pool(std::min(kPairsInMemory, pairs - first), [&](std::size_t pair) {
      const Game& opening = ballots[(first + pair) % ballots.size()];
      const MoveChooser player = paper_player(network, horizon);
      const MoveChooser counter = piece_counter(horizon, random.fork(first + pair));
      return GamePair{play_game(opening, player, counter, rules), play_game(opening, counter, player, rules)};
    });
    for (const GamePair& pair : played) {
      const bool is_new_as_black = seen.insert(pair.as_black.game, kBallotPlies, Colour::black);
      if (!seen.insert(pair.as_white.game, kBallotPlies, Colour::white) && !is_new_as_black) continue;
      tally.add_pair(pair.as_black.result, pair.as_white.result);
      if (keep) keep(pair);
    }
  }
  return tally;
}

}  // namespace damier
