#include "training/ratings/round_robin.hpp"

#include <mutex>
#include <numeric>

#include "engine/support/random.hpp"
#include "training/games/openings.hpp"
#include "training/games/self_play.hpp"

namespace damier::ratings {
namespace {

// The openings of a pairing's pairs of games all differ.
std::size_t ballot_for(std::size_t pair, std::size_t ballots, Random pairing) {
  std::vector<std::size_t> order(ballots);
  std::iota(order.begin(), order.end(), 0);
  pairing.shuffle(order);
  return order[pair % ballots];
}

}  // namespace

std::vector<Encounter> play_round_robin(std::span<const PackedNetwork> players, const RoundRobin& rules, int threads,
                                        const std::function<void(double)>& on_progress) {
  std::vector<Encounter> encounters;
  for (std::size_t player = 1; player < players.size(); ++player)
    for (std::size_t opponent = 0; opponent < player; ++opponent) encounters.push_back({player, opponent, {}});

  const std::vector<Game> ballots = three_move_ballots();
  const EndgameTables tables;
  const auto play = [&](const Game& opening, std::size_t black, std::size_t white) {
    Searcher first(players[black], tables, rules.nodes), second(players[white], tables, rules.nodes);
    // The scores of an early champion mean too little to adjudicate by.
    return play_searched_game(opening, first, second, tables, GameLength::played_out).played.result;
  };

  const std::size_t pairs = rules.games / 2, jobs = encounters.size() * pairs;
  std::mutex mutex;
  std::size_t finished = 0;
  parallel_for(jobs, threads, [&](std::size_t job, int /*worker*/) {
    Encounter& encounter = encounters[job / pairs];
    const Game& opening = ballots[ballot_for(job % pairs, ballots.size(), Random(rules.seed).fork(job / pairs))];
    const Result as_black = play(opening, encounter.player, encounter.opponent);
    const Result as_white = play(opening, encounter.opponent, encounter.player);
    const std::scoped_lock lock(mutex);
    encounter.tally.add_pair(score_for(Colour::black, as_black), score_for(Colour::white, as_white));
    on_progress(static_cast<double>(++finished) / static_cast<double>(jobs));
  });
  return encounters;
}

}  // namespace damier::ratings
