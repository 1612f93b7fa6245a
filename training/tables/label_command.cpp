#include <iostream>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/notation/fen.hpp"
#include "engine/storage/text_file.hpp"
#include "protocol/cli/output_flags.hpp"
#include "training/tables/random_ending.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxPositionsBytes = std::size_t{1} << 28;
constexpr int kMaxRandomPositions = 10'000'000;

struct Labels {
  std::string text;
  int errors = 0;

  void add(const Position& position, const EndgameTables& tables) {
    const std::optional<TableValue> value = tables.value(position);
    const std::optional<Outcome> outcome = value ? value->outcome() : tables.outcome(position);
    text += fmt::format("{}\t{}\t{}\n", to_fen(position), outcome ? outcome_name(*outcome) : "unknown",
                        value && value->outcome() != Outcome::draw ? fmt::format("{}", value->distance()) : "-");
  }

  void add_error(std::string_view cause) {
    std::cerr << "error: " << cause << '\n';
    ++errors;
  }
};

Labels label_file(const Path& file, const EndgameTables& tables) {
  const std::string text = read_text_file(file, kMaxPositionsBytes);
  Labels labels;
  int line_number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++line_number;
    line = trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    try {
      labels.add(parse_fen(line.substr(0, line.find('\t'))), tables);
    } catch (const Error& error) {
      labels.add_error(fmt::format("{}:{}: {}", file.string(), line_number, error.what()));
    }
  }
  if (labels.text.empty()) throw Error("{}: holds no position", file.string());
  return labels;
}

}  // namespace

int label_command(Arguments arguments) {
  EndgameSettings settings;
  Path input, out;
  OutputGuard guard;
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
  line.path("out", out, "FILE", "where to write, instead of standard output");
  add_overwrite_flag(line, guard);
  line.parse(arguments);
  if (line.given("positions") == line.given("random")) throw UsageError("give either --positions or --random");
  if (pieces > kBuiltInPieces && settings.folder.empty()) throw UsageError("--pieces {} needs --endgame-path", pieces);
  guard.reads(input);
  guard.reads(settings.folder);
  ReplacedOutput output = guard.replacing("--out", out);

  if (!settings.folder.empty()) require_table_folder(settings.folder);
  const EndgameTables tables(settings);
  Labels labels = count > 0 ? Labels() : label_file(input, tables);
  Random random(seed);
  for (int made = 0; made < count; ++made) labels.add(random_ending(pieces, random), tables);
  for (const std::string& fault : tables.take_faults()) labels.add_error(fault);
  if (output)
    output.replace(labels.text);
  else
    std::cout << labels.text;
  return labels.errors > 0 ? 1 : 0;
}

}  // namespace damier
