#include <iostream>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/notation/fen.hpp"
#include "engine/storage/text_file.hpp"
#include "protocol/cli/flags.hpp"
#include "training/tools/commands.hpp"
#include "training/tools/random_endings.hpp"

namespace damier {
namespace {

constexpr std::size_t kLargestPositionsFile = std::size_t{1} << 28;
constexpr int kMaxRandomPositions = 10'000'000;

struct Labels {
  std::string text;
  int errors = 0;

  void add(const Position& position, const EndgameTables& tables) {
    const std::optional<TableValue> value = tables.value(position);
    text += fmt::format("{}\t{}\t{}\n", to_fen(position), value ? outcome_name(value->outcome()) : "unknown",
                        value && value->outcome() != Outcome::draw ? fmt::format("{}", value->distance()) : "-");
  }

  void complain(std::string_view cause) {
    std::cerr << "error: " << cause << '\n';
    ++errors;
  }
};

Labels label_file(const Path& file, const EndgameTables& tables) {
  const std::string text = read_text_file(file, kLargestPositionsFile);
  Labels labels;
  int line_number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++line_number;
    line = trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    try {
      labels.add(parse_fen(line.substr(0, line.find('\t'))), tables);
    } catch (const Error& error) {
      labels.complain(fmt::format("{}:{}: {}", file.string(), line_number, error.what()));
    }
  }
  if (labels.text.empty()) throw Error("{}: holds no position", file.string());
  return labels;
}

Labels label_random(int count, int pieces, Random random, const EndgameTables& tables) {
  Labels labels;
  for (int made = 0; made < count; ++made) labels.add(random_ending(pieces, random), tables);
  return labels;
}

}  // namespace

int label_command(Arguments arguments) {
  EndgameSettings settings;
  Path input, output;
  int count = 0, pieces = 4;
  std::uint64_t seed = 1;
  CommandLine line("damier-train label --positions FILE | --random N [options]",
                   "Labels positions by the endgame tables. Each line of the output has a FEN, then win, draw, loss "
                   "or unknown for the side to move, then the plies to the next capture, man's move or win.",
                   {"echo W:WK15,20:B12,K28 | damier-train label --positions /dev/stdin",
                    "damier-train label --random 100000 --pieces 6 --endgame-path tables --out endings.tsv"});
  line.path("positions", input, "FILE", "a FEN on each line; what follows a tab is ignored");
  line.integer("random", count, 1, kMaxRandomPositions, "label that many random positions instead");
  line.integer("pieces", pieces, 2, kMaxTablePieces, "the pieces of a random position");
  add_seed_flag(line, seed);
  line.path("endgame-path", settings.folder, "DIR", "tables to add to the built-in ones");
  line.path("out", output, "FILE", "where to write, instead of standard output");
  line.parse(arguments);
  if (line.given("positions") == line.given("random")) throw UsageError("give either --positions or --random");
  if (std::error_code unknown; std::filesystem::equivalent(input, output, unknown))
    throw UsageError("--out would replace the file of positions");
  if (pieces > kBuiltInPieces && settings.folder.empty()) throw UsageError("--pieces {} needs --endgame-path", pieces);

  if (!settings.folder.empty()) require_table_folder(settings.folder);
  const EndgameTables tables(settings);
  Labels labels = count > 0 ? label_random(count, pieces, Random(seed), tables) : label_file(input, tables);
  for (const std::string& fault : tables.take_faults()) labels.complain(fault);
  if (output.empty())
    std::cout << labels.text;
  else
    replace_file(output, labels.text);
  return labels.errors > 0 ? 1 : 0;
}

}  // namespace damier
