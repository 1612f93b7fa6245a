#include <iostream>
#include <map>

#include "engine/endgames/solver/solver.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/cli/progress.hpp"
#include "training/tools/tools.hpp"

namespace damier {
namespace {

struct TableSummary {
  OutcomeCounts counts;
  std::uint64_t bytes = 0;
};

TableSummary checked_summary(const Slice& slice, const Path& folder) {
  const TableFile file = TableFile::on_disk(slice, folder);
  file.check_every_page();
  return {file.counts(), file.size()};
}

std::map<Slice, TableSummary> valid_tables(const Path& folder, int pieces, Progress& progress) {
  std::map<Slice, TableSummary> whole;
  for (const Slice& slice : slices_up_to(pieces)) {
    if (std::error_code ignored; !std::filesystem::exists(folder / table_file_name(slice), ignored)) continue;
    try {
      whole.emplace(slice, checked_summary(slice, folder));
    } catch (const Error& error) {
      progress.note(fmt::format("error: {}; making it again", error.what()));
    }
  }
  return whole;
}

// Makes the folder hold every table of up to that many pieces. Those that are there and whole are kept, and each new
// one is on the disk before the next is begun, so a second run goes on where the first was stopped.
std::map<Slice, TableSummary> complete_folder(const Path& folder, int pieces, int threads) {
  make_folder(folder);
  Progress progress;
  std::map<Slice, TableSummary> tables = valid_tables(folder, pieces, progress);

  const auto work_for = [](const Slice& slice) {
    return static_cast<double>(slice.positions()) * (slice == slice.mirrored() ? 1 : 2);
  };
  std::vector<Slice> wanted;
  double all_work = 0, work_done = 0;
  for (const Slice& slice : slices_up_to(pieces))
    if (slice <= slice.mirrored() && !(tables.contains(slice) && tables.contains(slice.mirrored()))) {
      wanted.push_back(slice);
      all_work += work_for(slice);
    }

  SolvedSlices solved([&](const Slice& slice) { return TableFile::on_disk(slice, folder); });
  for (const Slice& slice : wanted) {
    const auto report = [&](double share) {
      progress.update((work_done + share * work_for(slice)) / all_work,
                      fmt::format("{} pieces, {}", slice.pieces(), slice.name()));
    };
    for (const SolvedTable& table : solve_slice(slice, solved, threads, report)) {
      if (tables.contains(table.slice)) continue;
      replace_file(folder / table_file_name(table.slice), table.file_bytes);
      tables.emplace(table.slice, checked_summary(table.slice, folder));
    }
    work_done += work_for(slice);
  }
  return tables;
}

void print_summary_row(const std::string& name, const TableSummary& summary) {
  const OutcomeCounts& counts = summary.counts;
  std::cout << fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", name, counts.positions(), counts.wins, counts.draws,
                           counts.losses, counts.max_distance, summary.bytes);
}

void print_summary(const std::map<Slice, TableSummary>& tables, int pieces, bool by_slice) {
  std::cout << (by_slice ? "slice" : "pieces") << "\tpositions\twins\tdraws\tlosses\tlongest_distance\tbytes\n";
  std::map<int, TableSummary> totals;
  for (const Slice& slice : slices_up_to(pieces)) {
    const TableSummary& table = tables.at(slice);
    if (by_slice) print_summary_row(slice.name(), table);
    totals[slice.pieces()].counts += table.counts;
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
  print_summary(complete_folder(folder, pieces, threads), pieces, by_slice);
  return 0;
}

}  // namespace damier
