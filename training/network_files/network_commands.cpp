#include <algorithm>
#include <cmath>
#include <iostream>

#include "engine/network/network_file.hpp"
#include "engine/storage/paths.hpp"
#include "engine/storage/text_file.hpp"
#include "protocol/cli/output_flags.hpp"
#include "training/arrays/network_arrays.hpp"
#include "training/evolution/run_folder.hpp"
#include "training/network_files/npy.hpp"

namespace damier {
namespace {

void add_network_output_flags(CommandLine& line, Path& out, OutputGuard& guard) {
  line.path("out", out, "FILE.net", "the file to write");
  add_overwrite_flag(line, guard);
}

std::vector<KeyValue> sizes_in(const Network& any) {
  if (const auto* const strong = std::get_if<StrongNetwork>(&any))
    return {{"weights", fmt::format("{}", strong->weight_count())}};
  const auto& network = std::get<PaperNetwork>(any);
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

std::string npy_of_population(const Path& folder) {
  require_single_run(folder);
  const Path path = RunPaths{folder}.checkpoint();
  const Checkpoint checkpoint = load_checkpoint(path);
  std::vector<Arrays> records;
  for (const Member& member : naming_file(path, [&] { return checkpoint.settings.members(checkpoint.population); }))
    records.emplace_back(arrays_of(member.network))
        .push_back(NamedArray::of<std::uint64_t>("id", "<u8", {}, std::array{number(member.id)}));
  return to_npy(records, {static_cast<int>(records.size())});
}

// A stream can be read only once, so it gets the larger limit.
std::string read_exported(const Path& path) {
  constexpr std::size_t kMaxTextBytes = 4 << 20, kMaxNpyBytes = 1 << 30;
  const auto first_bytes = [&] { return File(path, File::Mode::read).read(kNpyMagic.size()); };
  return read_file(path, is_stream(path) || naming_file(path, first_bytes) == kNpyMagic ? kMaxNpyBytes : kMaxTextBytes);
}

// The king's value and then the weights, with any white space between them.
PaperNetwork parse_paper_network(std::string_view text) {
  constexpr double kLimit = PaperNetwork::kMaxWeight;
  std::vector<float> numbers;
  int line_number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++line_number;
    for (const std::string_view word : split_words(line)) {
      const auto number = to_real(word);
      if (!number || static_cast<float>(std::min(std::abs(*number), 2 * kLimit)) > kLimit)
        throw Error("line {}: {} is not a number between -1e12 and 1e12", line_number, in_quotes(word));
      numbers.push_back(static_cast<float>(*number));
    }
  }
  if (numbers.size() != 1 + PaperNetwork::kWeightCount) {
    throw Error("it has {} numbers, where a paper network has {}: the king's value and {} weights", numbers.size(),
                1 + PaperNetwork::kWeightCount, PaperNetwork::kWeightCount);
  }
  return {numbers.front(), {numbers.begin() + 1, numbers.end()}};
}

NetworkFile imported(std::string_view bytes, std::optional<std::size_t> record, const std::string& command) {
  if (bytes.starts_with(kNpyMagic)) return network_from(record_in_npy(bytes, record), command);
  if (record) throw Error("it is no .npy file, so it has no --record");
  return {parse_paper_network(decode_text(bytes)), {{"command", command}, {"version", DAMIER_VERSION}}};
}

}  // namespace

int new_command(Arguments arguments) {
  CommandLine line("damier-train new --out FILE.net [options]", "Writes a random network, like a run's founders.",
                   {"damier-train new --out random.net --seed 7"});
  Path out;
  OutputGuard guard;
  add_network_output_flags(line, out, guard);
  std::uint64_t seed = 1;
  add_seed_flag(line, seed);
  Preset preset = Preset::paper;
  add_preset_flag(line, preset);
  line.parse(arguments);
  line.require("out");
  ReplacedOutput output = guard.replacing("--out", out);
  output.replace(
      encode_network({Settings::of(preset).founder(Random(seed)),
                      {{"command", fmt::format("damier-train new --preset {} --seed {}", name_of(preset), seed)},
                       {"version", DAMIER_VERSION}}}));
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
  std::ranges::copy(sizes_in(file.network), std::back_inserter(facts));
  facts.insert(facts.end(), file.origin.begin(), file.origin.end());
  facts.push_back({"chances", file.wdl == WdlModel() ? "the default model" : file.wdl.text()});
  for (const auto& [name, value] : facts)
    std::cout << printable(fmt::format("{:<13} {}", name + ':', value), '?') << '\n';
  return 0;
}

int export_command(Arguments arguments) {
  CommandLine line(
      "damier-train export FILE.net|DIR [--npy FILE]",
      "Prints a paper network: the king's value, then the 5046 weights.\n"
      "With --npy it writes any network, or the parents of the run in DIR, for numpy.load.",
      {"damier-train export runs/paper/best.net > best.txt", "damier-train export runs/first/best.net --npy best.npy",
       "damier-train export runs/paper --npy population.npy"});
  Path path, npy;
  OutputGuard guard;
  line.operand("FILE.net|DIR", path);
  line.path("npy", npy, "FILE", "write a NumPy array with a named field for each layer");
  add_overwrite_flag(line, guard);
  line.parse(arguments);
  std::error_code ignored;
  const bool is_run = std::filesystem::is_directory(path, ignored);
  if (!npy.empty()) {
    guard.reads(path);
    ReplacedOutput output = guard.replacing("--npy", npy);
    output.replace(is_run ? npy_of_population(path) : to_npy(std::array{arrays_of(load_network(path))}, {}));
    return 0;
  }
  if (is_run) throw Error("{}: a population has no text form; add --npy FILE", path.string());
  const Network network = load_network(path).network;
  const auto* const paper = std::get_if<PaperNetwork>(&network);
  if (paper == nullptr)
    throw Error("{}: only a paper network has a text form, and this is a strong one; add --npy FILE", path.string());
  std::cout << fmt::format("{}\n{}\n", paper->king_value, join(paper->weights, "\n"));
  return 0;
}

int import_command(Arguments arguments) {
  CommandLine line("damier-train import FILE --out FILE.net [options]",
                   "Makes a network from what export wrote: a NumPy array of any kind, or a paper network's text.",
                   {"damier-train import best.npy --out best.net", "damier-train import best.txt --out best.net",
                    "damier-train import population.npy --record 2 --out third.net"});
  Path path, out;
  OutputGuard guard;
  std::optional<std::size_t> record;
  line.operand("FILE", path);
  line.integer("record", record, 0, INT32_MAX, "which network of a population, counted from 0");
  add_network_output_flags(line, out, guard);
  line.parse(arguments);
  line.require("out");
  guard.reads(path);
  ReplacedOutput output = guard.replacing("--out", out);
  const std::string bytes = read_exported(path);
  const std::string command =
      "damier-train import " + path.filename().string() + (record ? fmt::format(" --record {}", *record) : "");
  output.replace(naming_file(path, [&] { return encode_network(imported(bytes, record, command)); }));
  return 0;
}

}  // namespace damier
