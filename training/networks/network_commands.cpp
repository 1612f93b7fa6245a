#include "training/networks/network_commands.hpp"

#include <algorithm>
#include <iostream>

#include "engine/network/network_file.hpp"
#include "engine/storage/text_file.hpp"
#include "protocol/cli/common_flags.hpp"
#include "training/networks/network_text.hpp"
#include "training/paper/paper_games.hpp"
#include "training/run/settings.hpp"
#include "training/statistics/elo.hpp"

namespace damier {
namespace {

// Where a command puts the network that it makes.
class NetworkOutput {
 public:
  explicit NetworkOutput(CommandLine& line) {
    line.path("out", path_, "FILE.net", "the file to write");
    line.flag("force", force_, "replace that file whatever it holds");
  }

  // Any file may be the only copy of hours of work, but for a network that these commands made.
  void write(const NetworkFile& file) const {
    if (!force_ && !is_expendable()) throw Error(path_.string(), ": it exists; add --force to replace it");
    save_network(path_, file);
  }

 private:
  [[nodiscard]] bool is_expendable() const try {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path_, ignored) || std::filesystem::is_empty(path_, ignored)) return true;
    return std::ranges::count(load_network(path_).origin, "generation", &Fact::name) == 0;
  } catch (const Error&) {
    return false;
  }

  Path path_;
  bool force_ = false;
};

std::string percent(double share) { return fixed(100 * share, 1) + '%'; }

}  // namespace

int new_command(Arguments arguments) {
  CommandLine line("damier-train new --out FILE.net [options]", "Writes a random network, like a run's founders.",
                   {"damier-train new --out random.net --seed 7"});
  NetworkOutput output(line);
  std::uint64_t seed = 1;
  add_seed_flag(line, seed);
  Preset preset = Preset::paper;
  add_preset_flag(line, preset);
  line.parse(arguments);
  line.require("out");
  output.write({random_network(Settings::of(preset), Random(seed)),
                {{"command", concat("damier-train new --preset ", name_of(preset), " --seed ", seed)},
                 {"version", DAMIER_VERSION}}});
  return 0;
}

int inspect_command(Arguments arguments) {
  CommandLine line("damier-train inspect FILE.net", "Shows a network's architecture, and how it was made.",
                   {"damier-train inspect runs/first/best.net"});
  Path path;
  line.operand("FILE.net", path);
  line.parse(arguments);
  const NetworkFile file = load_network(path);
  std::vector<Fact> facts{{"architecture", architecture_of(file.network)}};
  if (const auto* paper = std::get_if<PaperNetwork>(&file.network))
    facts.insert(facts.end(),
                 {{"weights", concat(paper->weights.size())}, {"king value", fixed(paper->king_value, 2)}});
  else
    facts.push_back({"weights", concat(std::get<StrongNetwork>(file.network).weight_count())});
  facts.insert(facts.end(), file.origin.begin(), file.origin.end());
  for (const Fact& fact : facts) {
    std::string text = concat(align_left(fact.name + ':', 13), ' ', fact.value);
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' '; }, '?');
    std::cout << text << '\n';
  }
  return 0;
}

int export_command(Arguments arguments) {
  CommandLine line("damier-train export FILE.net", "Prints a paper network: the king's value, then the 5046 weights.",
                   {"damier-train export runs/first/best.net > best.txt"});
  Path path;
  line.operand("FILE.net", path);
  line.parse(arguments);
  const Network network = load_network(path).network;
  if (!std::holds_alternative<PaperNetwork>(network))
    throw Error(path.string(), ": only a paper network has a text form, and this is a strong one");
  std::cout << to_text(std::get<PaperNetwork>(network));
  return 0;
}

int import_command(Arguments arguments) {
  CommandLine line("damier-train import TEXT --out FILE.net", "Makes a paper network from the text that export prints.",
                   {"damier-train import best.txt --out best.net"});
  Path path;
  line.operand("TEXT", path);
  NetworkOutput output(line);
  line.parse(arguments);
  line.require("out");
  constexpr std::size_t kLargestText = 4 << 20;
  const std::string text = read_text_file(path, kLargestText);
  output.write({naming_file(path, [&] { return parse_paper_network(text); }),
                {{"command", "damier-train import " + path.filename().string()}, {"version", DAMIER_VERSION}}});
  return 0;
}

int measure_command(Arguments arguments) {
  CommandLine line("damier-train measure FILE.net [options]",
                   "Plays a network against a player that only counts pieces. Both use the paper's search,\n"
                   "and each of the 156 three-move ballots is played with both colours.",
                   {"damier-train measure runs/first/best.net", "damier-train measure runs/first/best.net --depth 6"});
  Path path;
  PaperSettings paper;
  std::uint64_t seed = 1;
  std::size_t games = 1248;
  int threads = available_cores();
  line.operand("FILE.net", path);
  line.integer("games", games, 2, 10'000'000, "how many to play, an even number");
  line.integer("depth", paper.horizon.depth, 1, 12, "the plies that both look ahead");
  line.integer("most-moves", paper.most_moves, 1, 1000, "a game is drawn after this many moves each");
  add_threads_flag(line, threads);
  add_seed_flag(line, seed);
  line.parse(arguments);
  if (games % 2 != 0) throw UsageError("--games must be even: each opening is played with both colours");
  const Tally tally = measure_against_piece_counter(PackedNetwork(load_network(path).network), games / 2, paper.horizon,
                                                    paper.rules(), Random(seed), Crew(threads));
  const Estimate score = estimate_score(tally);
  std::cout << concat(tally.games(), " games against the piece counter: ", to_text(tally), ", score ",
                      percent(score.value), " (95%: ", percent(score.low), " to ", percent(score.high), "), Elo ",
                      elo_text(estimate_elo(tally)), '\n');
  return 0;
}

}  // namespace damier
