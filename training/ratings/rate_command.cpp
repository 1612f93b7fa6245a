#include <cmath>
#include <deque>
#include <iostream>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "engine/network/network_file.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/output_flags.hpp"
#include "protocol/cli/progress.hpp"
#include "training/games/input_checksum.hpp"
#include "training/games/openings.hpp"
#include "training/games/self_play.hpp"
#include "training/ratings/ratings.hpp"

namespace damier::ratings {
namespace {

using Json = nlohmann::ordered_json;

// The three-move ballots with both colours. Any further game would repeat one of these move for move.
constexpr int kMaxGames = 312;

struct Rules {
  int games = 20;  // Of a pairing; an even number.
  std::uint64_t nodes = 500;
  std::uint64_t seed = 1;
};

// A run, those of its champions that play, and in the end their results.
struct RatingList {
  RunPaths paths;
  std::string run;                // The name of its folder.
  int generations;                // How far the run had come.
  std::vector<int> champions;     // Their generations.
  std::vector<Pairing> pairings;  // Their players are places among the champions.
  std::vector<Estimate> ratings;
  std::vector<std::uint32_t> checksums;
};

// Among several seeds, one that has only just begun is no reason to leave the others unrated.
std::vector<RatingList> lists_for(const Path& folder, std::size_t champions) {
  const std::vector<Path> runs = run_folders_in(folder);
  std::vector<RatingList> lists;
  for (const Path& run : runs) {
    const RunPaths paths{run};
    const int last = checkpoint_in(run).generation;
    std::vector<int> kept;  // Champions may have been deleted.
    for (int generation = 0; generation <= last; ++generation)
      if (std::error_code unknown; exists(paths.champion(generation), unknown)) kept.push_back(generation);
    if (kept.size() >= 2) {
      lists.push_back({paths, std::filesystem::canonical(run).filename().string(), last, spread_of(kept, champions)});
      continue;
    }
    const std::string fault = fmt::format("{}: a rating list needs two champions, and this has {}",
                                          paths.champion(1).parent_path().string(), kept.size());
    if (runs.size() == 1) throw Error(fault);
    std::cerr << "warning: " + fault + '\n';
  }
  if (lists.empty()) throw Error("{}: none of its seeds has two champions", folder.string());
  return lists;
}

// A pair of games.
struct Job {
  std::size_t pairing;
  const Game* opening;
};

// A parent may be champion for long, so several pairings may be of the same two networks. They draw from one deck of
// the ballots while it lasts, so that no game comes twice.
std::vector<Job> jobs_of(std::span<const Pairing> pairings, std::span<const std::uint64_t> networks,
                         const std::vector<Game>& ballots, const Rules& rules) {
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::deque<const Game*>> decks;
  std::vector<Job> jobs;
  for (std::size_t pairing = 0; pairing < pairings.size(); ++pairing) {
    const auto [entry, is_new] =
        decks.try_emplace(std::minmax(networks[pairings[pairing].first], networks[pairings[pairing].second]));
    std::deque<const Game*>& deck = entry->second;
    if (is_new) {
      for (const Game& ballot : ballots) deck.push_back(&ballot);
      Random(rules.seed).fork(pairing).shuffle(deck);
    }
    for (int game = 0; game < rules.games && !deck.empty(); game += 2, deck.pop_front())
      jobs.push_back({pairing, deck.front()});
  }
  return jobs;
}

// Each champion meets each earlier one under the full search, on ballots drawn for that pairing.
void rate(RatingList& list, const Rules& rules, int threads) {
  std::vector<PackedNetwork> players;
  players.reserve(list.champions.size());
  std::vector<std::uint64_t> networks;
  for (const int generation : list.champions) {
    for (std::size_t opponent = 0; opponent < players.size(); ++opponent)
      list.pairings.push_back({players.size(), opponent, {}});
    const Network network = load_network(list.paths.champion(generation)).network;
    players.emplace_back(network);
    networks.push_back(hash_of(encode_network({network})));
    list.checksums.push_back(champion_checksum(list.paths, generation));
  }
  const std::vector<Game> ballots = three_move_ballots();
  const std::vector<Job> jobs = jobs_of(list.pairings, networks, ballots, rules);
  const EndgameTables tables;
  const auto play = [&](const Game& opening, std::size_t black, std::size_t white) {
    Searcher first(players[black], tables, rules.nodes), second(players[white], tables, rules.nodes);
    // The scores of an early champion mean too little to adjudicate by.
    return play_searched_game(opening, first, second, tables, GameLength::played_out).played.result;
  };

  Progress progress;
  std::mutex mutex;
  parallel_for(jobs.size(), threads, [&](std::size_t job, int /*worker*/) {
    Pairing& pairing = list.pairings[jobs[job].pairing];
    const Result as_black = play(*jobs[job].opening, pairing.first, pairing.second);
    const Result as_white = play(*jobs[job].opening, pairing.second, pairing.first);
    const std::scoped_lock lock(mutex);
    pairing.tally.add_pair(as_black, as_white);
    progress.count(jobs.size(), "pairs of games in " + list.run);
  });
  list.ratings = fit_ratings(players.size(), list.pairings);
}

std::string to_table(const RatingList& list, const Rules& rules) {
  constexpr std::string_view kRow = "{:>10}{:>9}{:>21}{:>8}  {}\n";
  std::string table = fmt::format("{}: {} champions, {} games a pairing, {} nodes a move\n", list.run,
                                  list.champions.size(), rules.games, rules.nodes);
  table += fmt::format(kRow, "Generation", "Elo", "95% interval", "Score", "Games");
  for (std::size_t place = 0; place < list.champions.size(); ++place) {
    const Estimate& elo = list.ratings[place];
    const Tally total = total_of(place, list.pairings);
    const std::string interval = place == 0 ? "" : fmt::format("{} to {}", elo_text(elo.low), elo_text(elo.high));
    table +=
        fmt::format(kRow, list.champions[place], elo_text(elo.value), interval, percent(total.score()), to_text(total));
  }
  return table;
}

// One line, which is all of ratings.json.
std::string to_json_line(const RatingList& list, const Rules& rules) {
  const auto to_tenths = [](double elo) { return std::round(10 * elo) / 10; };
  const auto with_tally = [](Json object, const Tally& tally) {
    object.update({{"wins", tally.wins}, {"draws", tally.draws}, {"losses", tally.losses}});
    return object;
  };
  Json json{{"format", kRatingsFormat}, {"run", list.run},      {"generations", list.generations},
            {"games", rules.games},     {"nodes", rules.nodes}, {"seed", rules.seed}};
  for (std::size_t place = 0; place < list.champions.size(); ++place) {
    json["champions"].push_back(with_tally({{"generation", list.champions[place]},
                                            {"checksum", list.checksums[place]},
                                            {"elo", to_tenths(list.ratings[place].value)},
                                            {"low", to_tenths(list.ratings[place].low)},
                                            {"high", to_tenths(list.ratings[place].high)}},
                                           total_of(place, list.pairings)));
  }
  for (const Pairing& pairing : list.pairings) {
    json["pairings"].push_back(with_tally({{"generation", list.champions[pairing.first]},
                                           {"opponent", list.champions[pairing.second]},
                                           {"pentanomial", pairing.tally.pentanomial}},
                                          pairing.tally));
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

int rate_command(Arguments arguments) {
  CommandLine line("damier-train rate DIR [options]",
                   "Plays a round robin among a run's champions, prints their Elo ratings, and writes\n"
                   "DIR/ratings.json, which the report draws. In a folder of seeds it rates each seed.",
                   {"damier-train rate runs/paper", "damier-train rate runs/paper --champions 20 --games 100 --json"});
  Path folder;
  std::size_t champions = 12;
  Rules rules;
  int threads = available_cores();
  bool prints_json = false;
  OutputGuard guard;
  line.operand("DIR", folder);
  line.integer("champions", champions, 2, kMaxChampions, "how many play, evenly spaced from the first to the last");
  line.integer("games", rules.games, 2, kMaxGames, "the games of each pairing, an even number");
  line.integer("nodes", rules.nodes, 1, 100'000'000, "what a player searches for a move");
  add_seed_flag(line, rules.seed);
  add_threads_flag(line, threads);
  line.flag("json", prints_json, "print each run's ratings.json, a line each, in the place of its table");
  add_overwrite_flag(line, guard);
  line.parse(arguments);
  if (rules.games % 2 != 0) throw UsageError("--games must be even: each opening is played with both colours");

  std::string_view separator;
  for (RatingList& list : lists_for(folder, champions)) {
    rate(list, rules, threads);
    // Printed first, so that a folder that cannot be written does not cost the result.
    std::cout << (prints_json ? to_json_line(list, rules) : fmt::format("{}{}", separator, to_table(list, rules)))
              << std::flush;
    const FileKind kind = FileKind::beginning_with("a rating list", R"({"format":)");
    OutputGuard(guard).replacing("rate", ratings_path(list.paths.folder), kind).replace(to_json_line(list, rules));
    separator = "\n";
  }
  return 0;
}

}  // namespace damier::ratings
