#include "training/networks/network_commands.hpp"

#include <algorithm>
#include <iostream>

#include "engine/network/network_file.hpp"
#include "engine/storage/text_file.hpp"
#include "training/evolution/checkpoint.hpp"
#include "training/evolution/paper/paper.hpp"
#include "training/evolution/run_folder.hpp"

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
    if (!force_ && !is_expendable()) throw Error("{}: it exists; add --force to replace it", path_.string());
    save_network(path_, file);
  }

 private:
  [[nodiscard]] bool is_expendable() const try {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path_, ignored) || std::filesystem::is_empty(path_, ignored)) return true;
    return std::ranges::count(load_network(path_).origin, "generation", &KeyValue::name) == 0;
  } catch (const Error&) {
    return false;
  }

  Path path_;
  bool force_ = false;
};

std::vector<KeyValue> sizes_in(const PaperNetwork& network) {
  const PaperSettings sizes = sizes_of(network);
  const std::size_t count = live_weights(sizes).size();
  std::vector<KeyValue> facts{{"weights", fmt::format("{}", count)}};
  if (count < network.weights.size()) {
    const auto first = std::ranges::count_if(
        kSubBoards, [&](const SubBoard& board) { return board.size >= sizes.smallest_sub_board; });
    facts.push_back({"live nodes", fmt::format("{}-{}-{}-1", first, sizes.second_nodes, sizes.third_nodes)});
  }
  facts.push_back({"king value", fmt::format("{:.2f}", network.king_value)});
  return facts;
}

std::vector<KeyValue> sizes_in(const StrongNetwork& network) {
  return {{"weights", fmt::format("{}", network.weight_count())}};
}

std::string npy_of_population(const Path& folder) {
  require_single_run(folder);
  const Path path = RunPaths{folder}.checkpoint();
  const Checkpoint checkpoint = load_checkpoint(path);
  return to_npy(naming_file(path, [&] { return members_of(checkpoint.settings, checkpoint.population); }));
}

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
                {{"command", fmt::format("damier-train new --preset {} --seed {}", name_of(preset), seed)},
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
  std::vector<KeyValue> facts{{"architecture", architecture_of(file.network)}};
  std::visit([&](const auto& network) { std::ranges::copy(sizes_in(network), std::back_inserter(facts)); },
             file.network);
  facts.insert(facts.end(), file.origin.begin(), file.origin.end());
  for (const auto& [name, value] : facts)
    std::cout << printable(fmt::format("{:<13} {}", name + ':', value), '?') << '\n';
  return 0;
}

int export_command(Arguments arguments) {
  CommandLine line(
      "damier-train export FILE.net|DIR [--npy FILE]",
      "Prints a paper network: the king's value, then the 5046 weights.\n"
      "With --npy it writes any network, or the parents of the run in DIR, for numpy.load.",
      {"damier-train export runs/first/best.net > best.txt", "damier-train export runs/first/best.net --npy best.npy",
       "damier-train export runs/paper --npy population.npy"});
  Path path, npy;
  bool overwrite = false;
  line.operand("FILE.net|DIR", path);
  line.path("npy", npy, "FILE", "write a NumPy array with a named field for each layer");
  add_overwrite_flag(line, overwrite);
  line.parse(arguments);
  std::error_code ignored;
  const bool is_run = std::filesystem::is_directory(path, ignored);
  if (!npy.empty()) {
    require_new_or_like(npy, kNpyMagic, "a NumPy file", overwrite);
    replace_file(npy, is_run ? npy_of_population(path) : to_npy(load_network(path).network));
    return 0;
  }
  if (is_run) throw Error("{}: a population has no text form; add --npy FILE", path.string());
  const Network network = load_network(path).network;
  if (!std::holds_alternative<PaperNetwork>(network))
    throw Error("{}: only a paper network has a text form, and this is a strong one; add --npy FILE", path.string());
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
  constexpr std::size_t kMaxTextBytes = 4 << 20;
  const std::string text = read_text_file(path, kMaxTextBytes);
  output.write({naming_file(path, [&] { return parse_paper_network(text); }),
                {{"command", "damier-train import " + path.filename().string()}, {"version", DAMIER_VERSION}}});
  return 0;
}

}  // namespace damier
