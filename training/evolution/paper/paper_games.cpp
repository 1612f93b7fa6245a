#include "training/evolution/paper/paper_games.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "engine/search/paper/plain_checkers.hpp"
#include "engine/search/plain/plain_search.hpp"
#include "training/games/openings.hpp"
#include "training/games/seen_games.hpp"

namespace damier {
namespace {

struct PieceCount {
  float operator()(const Position& position) const {
    constexpr float kAboveAnyLead = 32;
    return material_lead(position) / kAboveAnyLead;
  }
};

}  // namespace

MoveChooser piece_counter(Horizon horizon, Random random) {
  return [horizon, random](const Game& game) mutable {
    const PlainCheckers<PieceCount> checkers{{}, horizon.max_forced, horizon.quiescence};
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

GamePair play_piece_counter(const MoveChooser& player, std::size_t pair, Horizon horizon, const GameRules& rules,
                            const Random& random) {
  static const std::vector<Game> ballots = three_move_ballots();
  std::vector<std::size_t> order(ballots.size());
  std::iota(order.begin(), order.end(), 0);
  random.fork("ballots").shuffle(order);
  const Game& opening = ballots[order[pair % order.size()]];
  const MoveChooser counter = piece_counter(horizon, random.fork(pair));
  return {play_game(opening, player, counter, rules), play_game(opening, counter, player, rules)};
}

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

Tournament play_paper_tournament(std::span<const PackedNetwork> field, const PaperSettings& settings,
                                 const Random& random, const WorkerPool& pool) {
  Tournament tournament{field.size(), draw_pairings(field.size(), settings.opponents, random)};
  tournament.games = pool(tournament.pairings.size(), [&](std::size_t game) {
    const Pairing pairing = tournament.pairings[game];
    const GameSetup setup = draw_setup(settings, random.fork(game));
    return play_game(setup.opening, paper_player(field[pairing.black], setup.horizon),
                     paper_player(field[pairing.white], setup.horizon), settings.rules());
  });
  return tournament;
}

Tally measure_against_piece_counter(const PackedNetwork& network, std::size_t pairs, Horizon horizon,
                                    const GameRules& rules, const Random& random, const WorkerPool& pool,
                                    const std::function<void(const GamePair&)>& keep) {
  constexpr std::size_t kPairsInMemory = 2000, kBallotPlies = 3;
  Tally tally;
  SeenGames seen;
  for (std::size_t first = 0; first < pairs; first += kPairsInMemory) {
    const std::vector<GamePair> played = pool(std::min(kPairsInMemory, pairs - first), [&](std::size_t pair) {
      return play_piece_counter(paper_player(network, horizon), first + pair, horizon, rules, random);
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
