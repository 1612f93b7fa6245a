#include "training/evolution/strong/training_data.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "training/games/openings.hpp"

namespace damier {
namespace {

constexpr int kMinOpeningPlies = 6;
// Most games end once their result is plain, so that decided endings do not fill the samples. Some go on, or the
// network would never learn whether it is right about them.
constexpr double kShareOfGamesPlayedOut = 0.1;

// These share their searchers. So short a search orders its moves well only with the history of earlier games.
constexpr std::size_t kGamesAJob = 16;

struct GameWithSamples {
  PlayedGame played;
  GameCounts counts;
  std::vector<TrainingSample> samples;

  static auto stored(auto& it) { return std::tie(it.played, it.counts, it.samples); }
};

}  // namespace

// The table holds only hashes, with linear probing.
void remove_duplicates(std::vector<TrainingSample>& samples) {
  std::vector<std::uint64_t> seen(std::bit_ceil(2 * samples.size()));
  std::erase_if(samples, [&](const TrainingSample& sample) {
    const std::uint64_t hash = sample.view().hash() | 1;
    std::size_t slot = (hash >> 1) & (seen.size() - 1);
    while (seen[slot] != 0 && seen[slot] != hash) slot = (slot + 1) & (seen.size() - 1);
    return std::exchange(seen[slot], hash) == hash;
  });
}

Tournament TrainingGames::play(std::span<const PackedNetwork> field, int games, const Random& random,
                               std::size_t whole_games) {
  const std::size_t players = field.size();
  Tournament tournament{players};
  for (std::size_t game = 0; game < (games + players - 1) / players * players; ++game)
    tournament.pairings.push_back({game % players, (game + 1) % players});

  const auto play_some = [&](std::size_t job) {
    // A lone player's searches for both sides help each other.
    std::deque<Searcher> searchers;
    for (const PackedNetwork& network : field) searchers.emplace_back(network, tables, style.nodes);
    std::vector<GameWithSamples> played;
    for (std::size_t number = job * kGamesAJob; number < std::min((job + 1) * kGamesAJob, tournament.pairings.size());
         ++number) {
      const auto [black, white] = tournament.pairings[number];
      const Random opening = random.fork(number / players);
      const bool is_played_out = opening.fork("length").chance(kShareOfGamesPlayedOut);
      SearchedGame game =
          play_searched_game(random_opening(opening, kMinOpeningPlies), searchers[black], searchers[white], tables,
                             is_played_out ? GameLength::played_out : GameLength::cut_short, style.early_end,
                             {style.exploration, opening.fork(number)});
      played.push_back({{Game(), game.played.result, game.played.termination}, {}, samples_of(game)});
      played.back().counts.add(game.played);
      if (number < whole_games) played.back().played = std::move(game.played);
    }
    return played;
  };
  for (std::vector<GameWithSamples>& some : pool((tournament.pairings.size() + kGamesAJob - 1) / kGamesAJob, play_some))
    for (GameWithSamples& game : some) {
      samples.insert(samples.end(), game.samples.begin(), game.samples.end());
      counts.add(game.counts);
      tournament.games.push_back(std::move(game.played));
    }
  return tournament;
}

}  // namespace damier
