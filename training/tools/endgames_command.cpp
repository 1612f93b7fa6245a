#include <iostream>

#include "engine/support/system.hpp"
#include "protocol/cli/flags.hpp"
#include "protocol/cli/progress.hpp"
#include "training/tools/commands.hpp"
#include "training/tools/table_folder.hpp"

namespace damier {
namespace {

std::map<Slice, TableSummary> complete_folder_with_progress(const Path& folder, int pieces, int threads) {
  Progress progress;
  const auto show = [&](double done, const Slice& slice) {
    progress.update(done, fmt::format("{} pieces, {}", slice.pieces(), slice.name()));
  };
  const auto warn = [&](const std::string& fault) { progress.note(fmt::format("error: {}; making it again", fault)); };
  return complete_folder(folder, pieces, threads, {show, warn});
}

void print_summary_row(const std::string& name, const TableSummary& summary) {
  const OutcomeCounts& census = summary.census;
  std::cout << fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", name, census.positions(), census.wins, census.draws,
                           census.losses, census.max_distance, summary.bytes);
}

void print_summary(const std::map<Slice, TableSummary>& tables, int pieces, bool by_slice) {
  std::cout << (by_slice ? "slice" : "pieces") << "\tpositions\twins\tdraws\tlosses\tlongest_distance\tbytes\n";
  std::map<int, TableSummary> totals;
  for (const Slice& slice : slices_up_to(pieces)) {
    const TableSummary& table = tables.at(slice);
    if (by_slice) print_summary_row(slice.name(), table);
    totals[slice.pieces()].census += table.census;
    totals[slice.pieces()].bytes += table.bytes;
  }
  if (by_slice) return;
  for (const auto& [count, total] : totals) print_summary_row(fmt::format("{}", count), total);
}

}  // namespace

int endgames_command(Arguments arguments) {
  int pieces = 5;
  int threads = available_cores();
  Path folder;
  bool by_slice = false;
  CommandLine line("damier-train endgames --pieces N --out DIR",
                   "Solves and verifies all endings of up to N pieces, for the engine's option EndgamePath, and prints "
                   "their counts. Tables that are already in the folder are checked and kept, so the same command "
                   "resumes a build and mends a damaged one.",
                   {"damier-train endgames --pieces 6 --out tables"});
  line.integer("pieces", pieces, 2, kMaxTablePieces, "the most pieces on the board");
  line.path("out", folder, "DIR", "the folder of the tables");
  add_threads_flag(line, threads);
  line.flag("by-slice", by_slice, "print the counts of each table, not of each number of pieces");
  line.parse(arguments);
  line.require("out");
  print_summary(complete_folder_with_progress(folder, pieces, threads), pieces, by_slice);
  return 0;
}

}  // namespace damier
