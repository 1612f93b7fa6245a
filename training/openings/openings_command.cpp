#include <iostream>
#include <set>

#include "engine/network/network_file.hpp"
#include "engine/notation/fen.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/output_flags.hpp"
#include "protocol/cli/progress.hpp"
#include "training/games/openings.hpp"
#include "training/games/self_play.hpp"

namespace damier {
namespace {

constexpr int kMaxOpenings = 500'000;  // Their file stays within kMaxOpeningsBytes.
constexpr int kMinPlies = 6;
constexpr std::size_t kCandidatesAtOnce = 64;
// A network that finds none among so many gives no useful scores.
constexpr std::size_t kMaxFailuresInARow = 10'000;

// The side that is ahead wins about as often as not, so a game from it shows the most about two players.
bool is_unbalanced(const Game& opening, const PackedNetwork& network, const WdlModel& wdl, const EndgameTables& tables,
                   std::uint64_t nodes) {
  constexpr int kMinWinChance = 300, kMaxWinChance = 700;
  const Score score = Searcher(network, tables, nodes).search(opening).score;
  const int win_chance = wdl.chances(std::abs(score), opening.position()).win;
  return win_chance >= kMinWinChance && win_chance <= kMaxWinChance;
}

}  // namespace

int openings_command(Arguments arguments) {
  CommandLine line("damier-train openings [options]",
                   "Finds unbalanced openings, in which one side has a chance of 30 to 70% to win. Fewer of their\n"
                   "games are drawn, so a match needs fewer games. Each line of the output is a FEN.",
                   {"damier-train openings --count 5000 --out unbalanced.txt"});
  Path weights, out;
  OutputGuard guard;
  std::size_t count = 1000;
  int threads = available_cores();
  std::uint64_t nodes = 10'000, seed = 1;
  line.integer("count", count, 1, kMaxOpenings, "the openings to find");
  add_weights_flag(line, weights);
  line.integer("nodes", nodes, 1, 100'000'000, "an opening's search begins no new depth after this many nodes");
  add_seed_flag(line, seed);
  add_threads_flag(line, threads);
  line.path("out", out, "FILE", "where to write, instead of standard output");
  add_overwrite_flag(line, guard);
  line.parse(arguments);
  guard.reads(weights);
  ReplacedOutput output = guard.replacing("--out", out);

  const NetworkFile file = load_network_or_default(weights);
  const PackedNetwork network(file.network);
  const EndgameTables tables;
  const Random random(seed);
  std::string text = fmt::format("# Unbalanced openings, seed {}\n", seed);
  std::set<std::uint64_t> found;
  {
    Progress progress;
    for (std::size_t first = 0, last_success = 0; found.size() < count; first += kCandidatesAtOnce) {
      if (first > last_success + kMaxFailuresInARow)
        throw Error("the network finds none of {} random openings unbalanced", kMaxFailuresInARow);
      std::array<std::optional<Position>, kCandidatesAtOnce> kept;
      parallel_for(kept.size(), threads, [&](std::size_t place, int /*worker*/) {
        const Game opening = random_opening(random.fork(first + place), kMinPlies);
        if (is_unbalanced(opening, network, file.wdl, tables, nodes)) kept[place] = opening.position();
      });
      for (const std::optional<Position>& position : kept) {
        if (!position || found.size() == count || !found.insert(position->hash()).second) continue;
        text += to_fen(*position) + '\n';
        last_success = first;
      }
      progress.update(static_cast<double>(found.size()) / static_cast<double>(count),
                      fmt::format("{} openings", found.size()));
    }
  }
  if (output)
    output.replace(text);
  else
    std::cout << text;
  return 0;
}

}  // namespace damier
