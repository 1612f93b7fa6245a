#include <iostream>
#include <mutex>

#include "engine/network/network_file.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/output_flags.hpp"
#include "protocol/cli/progress.hpp"
#include "training/games/openings.hpp"
#include "training/games/wdl_fit.hpp"

namespace damier {
namespace {

constexpr std::size_t kGamesForOneHeldOut = 5;

// Every other one is a ballot, while they last. The rest are random, and most of those favour one side.
std::vector<Game> mixed_openings(std::size_t count, Random random) {
  std::vector<Game> ballots = eleven_man_ballots(), openings;
  random.shuffle(ballots);
  for (Game& ballot : three_move_ballots()) ballots.push_back(std::move(ballot));
  for (std::size_t game = 0; game < count; ++game)
    openings.push_back(game % 2 == 0 && game / 2 < ballots.size() ? ballots[ballots.size() - 1 - game / 2]
                                                                  : random_opening(random.fork(game)));
  return openings;
}

}  // namespace

int wdl_command(Arguments arguments) {
  CommandLine line("damier-train wdl [options]",
                   "Fits the win, draw and loss chances to games of the engine against itself. Prints the model,\n"
                   "and how well it predicts the fifth of the games that was held out. A run fits its champions'\n"
                   "models itself, to quick games; this is for slower ones, or for a network from elsewhere.",
                   {"damier-train wdl", "damier-train wdl --weights best.net --nodes 50000 --out fitted.net"});
  Path weights, out;
  OutputGuard guard;
  std::size_t games = 1400;
  int threads = available_cores();
  std::uint64_t nodes = 5000, seed = 1;
  add_weights_flag(line, weights);
  line.integer("games", games, 2 * kGamesForOneHeldOut, 1'000'000, "the games to play");
  line.integer("nodes", nodes, 1, 100'000'000, "a move's search begins no new depth after this many nodes");
  add_seed_flag(line, seed);
  add_threads_flag(line, threads);
  line.path("out", out, "FILE.net", "write the network there, with this model");
  add_overwrite_flag(line, guard);
  line.parse(arguments);
  guard.reads(weights);
  ReplacedOutput output = guard.replacing("--out", out);

  NetworkFile file = load_network_or_default(weights);
  const PackedNetwork network(file.network);
  const EndgameTables tables;
  const std::vector<Game> openings = mixed_openings(games, Random(seed));
  WdlSamples fitted, held_out;
  GameCounts counts;
  {
    Progress progress;
    std::mutex mutex;
    parallel_for(games, threads, [&](std::size_t number, int /*worker*/) {
      Searcher black(network, tables, nodes), white(network, tables, nodes);
      // A game that was ended by its scores could not show them wrong.
      const SearchedGame game = play_searched_game(openings[number], black, white, tables, GameLength::played_out);
      const std::lock_guard lock(mutex);
      (number % kGamesForOneHeldOut == 0 ? held_out : fitted).add(game);
      counts.add(game.played);
      progress.count(games, "games");
    });
  }
  if (fitted.positions() == 0 || held_out.positions() == 0)
    throw Error("the games gave no scores to fit; play more with --games");

  const WdlModel model = fit_wdl_model(fitted);
  std::cout << model.text() << "\n\n"
            << fmt::format("{} games, {} of them drawn. ", games, counts.draws)
            << fmt::format("The held-out log loss is {:.4f}, and that of the network's own model {:.4f}.\n\n",
                           log_loss(model, held_out), log_loss(file.wdl, held_out))
            << calibration_table(model, held_out);
  file.wdl = model;
  output.replace(encode_network(file));
  return 0;
}

}  // namespace damier
