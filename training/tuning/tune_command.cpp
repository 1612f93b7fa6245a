#include <iostream>

#include "engine/network/network_file.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/cli/progress.hpp"
#include "training/games/elo.hpp"
#include "training/games/openings.hpp"
#include "training/games/self_play.hpp"
#include "training/tuning/spsa.hpp"

namespace damier {
namespace {

constexpr int kPairsAtOnce = 16;

// By how many wins the trial's first player leads after a game with each colour.
int lead_in(const Spsa::Trial& trial, const Game& opening, const PackedNetwork& network, const EndgameTables& tables,
            std::uint64_t nodes) {
  int lead = 0;
  for (const Colour colour : {Colour::black, Colour::white}) {
    Searcher one(network, tables, nodes, trial.one, Searcher::Stop::at_once);
    Searcher other(network, tables, nodes, trial.other, Searcher::Stop::at_once);
    const bool is_black = colour == Colour::black;
    const SearchedGame game =
        play_searched_game(opening, is_black ? one : other, is_black ? other : one, tables, GameLength::cut_short);
    lead += static_cast<int>(score_for(colour, game.played.result)) - 1;
  }
  return lead;
}

}  // namespace

int tune_command(Arguments arguments) {
  CommandLine line("damier-train tune [options]",
                   "Tunes the search's constants by self-play, and prints them as the SearchTuning option takes them,\n"
                   "also after Ctrl-C. A match should then confirm the gain.",
                   {"damier-train tune --pairs 20000 > tuned.txt",
                    "damier-train tune --search-tuning \"$(cat tuned.txt)\" --seed 2"});
  Path weights;
  SearchParameters start;
  int pairs = 10'000, threads = available_cores();
  std::uint64_t nodes = 3000, seed = 1;
  double rate = 0.05;
  add_weights_flag(line, weights);
  line.option("search-tuning", "NAME=VALUE,...", "the constants to start from",
              [&](const std::string& text) { start = SearchParameters::parse(text); });
  line.integer("pairs", pairs, 1, 100'000'000, "the pairs of games to play");
  line.integer("nodes", nodes, 1, 100'000'000, "the nodes of a move");
  line.real("rate", rate, 0, 1, "how far a win moves the constants, at first; it falls to a fifth");
  add_seed_flag(line, seed);
  add_threads_flag(line, threads);
  line.parse(arguments);

  Spsa spsa(start);
  const PackedNetwork network(load_network_or_default(weights).network);
  const EndgameTables tables;
  catch_interrupts();
  {
    Progress progress;
    for (int played = 0; played < pairs && !interrupted();) {
      const Random random = Random(seed).fork(played);
      std::vector<int> leads(std::min(kPairsAtOnce, pairs - played));
      std::vector<Spsa::Trial> trials(leads.size());
      parallel_for(leads.size(), threads, [&](std::size_t pair, int /*worker*/) {
        trials[pair] = spsa.trial(random.fork(pair));
        leads[pair] = lead_in(trials[pair], random_opening(random.fork(pair).fork("opening")), network, tables, nodes);
      });
      for (std::size_t pair = 0; pair < leads.size(); ++pair)
        spsa.learn(trials[pair], leads[pair], rate * (1 - 0.8 * played++ / pairs));
      progress.update(static_cast<double>(played) / pairs, fmt::format("{} pairs", played));
    }
  }
  std::cout << spsa.best().text() << '\n';
  return interrupted() ? 1 : 0;
}

}  // namespace damier
