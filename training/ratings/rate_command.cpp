#include "training/ratings/rate_command.hpp"

#include <iostream>

#include "engine/network/network_file.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/flags.hpp"
#include "protocol/cli/progress.hpp"
#include "training/ratings/champions.hpp"
#include "training/ratings/rating_list.hpp"
#include "training/ratings/run_folders.hpp"

namespace damier::ratings {
namespace {

// A run, and those of its champions that are to play.
struct Entry {
  RunPaths paths;
  int generations;
  std::vector<int> champions;
};

// Among several seeds, one that has only just begun is no reason to leave the others unrated.
std::vector<Entry> entries_in(const Path& folder, std::size_t champions) {
  const std::vector<Path> runs = run_folders_in(folder);
  std::vector<Entry> entries;
  for (const Path& run : runs) {
    const RunPaths paths{run};
    const int last = checkpoint_in(run).generation;
    const std::vector<int> kept = kept_champions(paths, last);
    if (kept.size() >= 2) {
      entries.push_back({paths, last, spread_of(kept, champions)});
      continue;
    }
    const std::string fault = fmt::format("{}: a rating list needs two champions, and this has {}",
                                          paths.champion(1).parent_path().string(), kept.size());
    if (runs.size() == 1) throw Error(fault);
    std::cerr << "warning: " + fault + '\n';
  }
  if (entries.empty()) throw Error("{}: none of its seeds has two champions", folder.string());
  return entries;
}

RatingList rate(const Entry& entry, const RoundRobin& rules, int threads) {
  RatingList list{std::filesystem::canonical(entry.paths.folder).filename().string(), entry.generations, rules};
  std::vector<PackedNetwork> players;
  players.reserve(entry.champions.size());
  for (const int generation : entry.champions) {
    players.emplace_back(load_network(entry.paths.champion(generation)).network);
    list.champions.push_back({generation, champion_checksum(entry.paths, generation), {}});
  }
  Progress progress;
  const std::string status = fmt::format("{}: a round robin of {} champions", list.run, players.size());
  list.encounters = play_round_robin(players, rules, threads, [&](double done) { progress.update(done, status); });
  auto champion = list.champions.begin();
  for (const Estimate& elo : fit_ratings(players.size(), list.encounters)) (champion++)->elo = elo;
  return list;
}

}  // namespace

int rate_command(Arguments arguments) {
  CommandLine line("damier-train rate DIR [options]",
                   "Plays a round robin among a run's champions, prints their Elo ratings, and writes\n"
                   "DIR/ratings.json, which the report draws. In a folder of seeds it rates each seed.",
                   {"damier-train rate runs/paper", "damier-train rate runs/paper --champions 20 --games 100 --json"});
  Path folder;
  std::size_t champions = 12;
  RoundRobin rules;
  int threads = available_cores();
  bool prints_json = false;
  line.operand("DIR", folder);
  line.integer("champions", champions, 2, kMaxChampions, "how many play, evenly spaced from the first to the last");
  line.integer("games", rules.games, 2, RoundRobin::kMaxGames, "the games of each pairing, an even number");
  line.integer("nodes", rules.nodes, 1, 100'000'000, "what a player searches for a move");
  add_seed_flag(line, rules.seed);
  add_threads_flag(line, threads);
  line.flag("json", prints_json, "print each run's ratings.json, a line each, in the place of its table");
  line.parse(arguments);
  if (rules.games % 2 != 0) throw UsageError("--games must be even: each opening is played with both colours");

  std::string_view separator;
  for (const Entry& entry : entries_in(folder, champions)) {
    const RatingList list = rate(entry, rules, threads);
    // Printed first, so that a folder that cannot be written does not cost the result.
    std::cout << (prints_json ? to_json_line(list) : fmt::format("{}{}", separator, to_table(list))) << std::flush;
    replace_file(ratings_path(entry.paths.folder), to_json_line(list));
    separator = "\n";
  }
  return 0;
}

}  // namespace damier::ratings
