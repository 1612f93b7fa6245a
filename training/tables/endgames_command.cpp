#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/endgames/solver/unfinished_table.hpp"
#include "protocol/cli/output_flags.hpp"
#include "training/tables/table_builder.hpp"

namespace damier {
namespace {

struct TablesRequest {
  Path folder;
  int pieces = 5, pieces_a_side = kMaxTablePieces - 1;
  std::vector<Slice> named;
  bool no_distances = false, verify = false, dry_run = false;
  int threads = WorkerPool::default_threads();
  OutputGuard guard;

  // A build needs all that the named slices lead to, and a verification only their mirrors.
  [[nodiscard]] std::vector<Slice> slices() const {
    std::vector<Slice> chosen = slices_up_to(named.empty() ? pieces : kMaxTablePieces);
    std::erase_if(chosen, [&](const Slice& slice) {
      if (named.empty()) return std::max(slice.own(), slice.other()) > pieces_a_side;
      return std::ranges::none_of(
          named, [&](const Slice& one) { return one.leads_to(slice) && (!verify || slice.leads_to(one)); });
    });
    return chosen;
  }
};

TablesRequest tables_request(Arguments arguments) {
  TablesRequest request;
  CommandLine line(
      "damier-train endgames --pieces N --out DIR",
      "Solves and verifies all endings of up to N pieces, for the engine's option EndgamePath, and prints "
      "their counts. It first says how much time and disk it will need. Tables that are already in the "
      "folder are checked and kept, so the same command resumes a build and mends a damaged one. Under "
      "mpirun the ranks share the work, and all need the folder.",
      {"damier-train endgames --pieces 6 --out tables",
       "damier-train endgames --pieces 8 --pieces-a-side 4 --no-distances --out tables --dry-run",
       "mpirun --hostfile hosts --map-by ppr:1:node --bind-to none damier-train endgames --pieces 7 --out tables",
       "damier-train endgames --slices 4k0m-3k0m --out tables",
       "damier-train endgames --slices 4k0m-3k0m --out tables --verify"});
  line.integer("pieces", request.pieces, 2, kMaxTablePieces, "the most pieces on the board");
  line.integer("pieces-a-side", request.pieces_a_side, 1, kMaxTablePieces - 1,
               "the most pieces of one side, to leave out lopsided endings");
  line.option("slices", "NAME,...", "only these, such as 2k1m-0k2m, and all that they lead to",
              [&](const std::string& names) {
                for (const std::string_view name : split(names, ',')) request.named.push_back(slice_named(trim(name)));
              });
  line.path("out", request.folder, "DIR", "the folder of the tables");
  line.flag("no-distances", request.no_distances, "store only win, draw or loss in the new tables");
  line.flag("verify", request.verify,
            "write nothing, but solve the folder's tables, or the chosen ones, again and compare them");
  line.flag("dry-run", request.dry_run, "only say how much time and disk it would need");
  add_threads_flag(line, request.threads);
  add_overwrite_flag(line, request.guard);
  line.parse(arguments);
  line.require("out");
  if (line.given("slices") && request.named.empty()) throw UsageError("--slices names no slice");
  if (line.given("slices") && (line.given("pieces") || line.given("pieces-a-side")))
    throw UsageError("--slices goes with neither --pieces nor --pieces-a-side");
  if (request.verify && !line.given("slices") && !line.given("pieces")) {
    request.named = slices_in(request.folder);
    std::erase_if(request.named,
                  [&](const Slice& slice) { return std::max(slice.own(), slice.other()) > request.pieces_a_side; });
    if (request.named.empty()) throw Error("{}: holds no Damier endgame table to verify", request.folder.string());
  }
  return request;
}

// A build that was begun with distances cannot go on without them, nor the other way round.
void require_same_layout(const TablesRequest& request, const Slice& slice) {
  if (UnfinishedTable(slice, request.folder).positions_solved({.divided = true, .distances = request.no_distances}) > 0)
    throw Error("{}: the table of {} was begun {} --no-distances; go on in that way, or add --overwrite to begin again",
                request.folder.string(), slice.name(), request.no_distances ? "without" : "with");
}

// Those that are absent or damaged, or lack the distances that are asked for.
std::vector<Slice> slices_to_make(const TablesRequest& request, Progress& progress) {
  std::vector<Slice> wanted;
  for (const Slice& slice : request.slices()) {
    const Path path = request.folder / table_file_name(slice);
    if (!request.dry_run) (void)OutputGuard(request.guard).replacing("--out", path, FileKind::sealed(kTableFormat));
    try {
      if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
        const TableFile file = TableFile::on_disk(slice, request.folder);
        file.check_every_page();
        if (file.layout().distances || request.no_distances) {
          if (!request.dry_run) UnfinishedTable(slice, request.folder).remove();
          continue;
        }
      }
    } catch (const Error& error) {
      progress.note(fmt::format("error: {}; making it again", error.what()));
    }
    if (!request.dry_run && !request.guard.overwrite) require_same_layout(request, slice);
    wanted.push_back(slice);
  }
  return wanted;
}

std::string disk_text(double bytes) {
  return bytes < 1e9 ? fmt::format("{:.0f} MB", std::ceil(bytes / 1e6)) : fmt::format("{:.1f} GB", bytes / 1e9);
}

void announce(const TablesRequest& request, const std::vector<Slice>& slices, int threads, Progress& progress) {
  TableCost cost;
  std::uint64_t positions = 0;
  for (const Slice& slice : slices) {
    const TableLayout layout{.divided = true, .distances = !request.no_distances};
    const std::uint64_t left =
        slice.positions() - (request.verify ? 0 : UnfinishedTable(slice, request.folder).positions_solved(layout));
    const TableCost each = cost_of_a_position(slice, layout.distances);
    cost.processor_seconds += each.processor_seconds * static_cast<double>(left);
    cost.bytes += each.bytes * static_cast<double>(left);
    positions += left;
  }
  progress.note(fmt::format(
      "{} tables to {}, with {} positions: about {} on {} {}{}.", slices.size(), request.verify ? "verify" : "solve",
      positions, duration_text(cost.processor_seconds / threads), threads, threads == 1 ? "thread" : "threads",
      request.verify ? "" : fmt::format(", and {} of disk", disk_text(cost.bytes))));
  std::error_code unknown;
  const auto free = static_cast<double>(std::filesystem::space(request.folder, unknown).available);
  if (!request.verify && !unknown && free < cost.bytes)
    progress.note(fmt::format("warning: only {} of the disk is free", disk_text(free)));
}

void work_on_tables(const TablesRequest& request, const WorkerPool& pool) {
  Progress progress;
  int threads = 0;
  for (const int of_rank : pool.gather(request.threads)) threads += of_rank;
  WriteLock lock;
  const std::vector<Slice> plan = pool.broadcast([&] {
    if (!request.verify && !request.dry_run) {
      make_folder(request.folder);
      lock = WriteLock(request.folder);
    }
    std::vector<Slice> slices = request.verify ? request.slices() : slices_to_make(request, progress);
    announce(request, slices, threads, progress);
    return slices;
  });
  if (request.dry_run) return;
  const TableBuild build{request.folder, plan, !request.no_distances, request.threads};
  (request.verify ? verify_tables : build_tables)(build, pool, progress);
}

void print_summary(const TablesRequest& request) {
  std::map<int, OutcomeCounts> totals;
  std::map<int, std::uint64_t> bytes;
  for (const Slice& slice : request.slices()) {
    const TableFile file = TableFile::on_disk(slice, request.folder);
    totals[slice.pieces()] += file.counts();
    bytes[slice.pieces()] += file.size();
  }
  std::cout << "pieces\tpositions\twins\tdraws\tlosses\tlongest_distance\tbytes\n";
  for (const auto& [pieces, counts] : totals)
    std::cout << fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", pieces, counts.positions(), counts.wins, counts.draws,
                             counts.losses, counts.max_distance, bytes[pieces]);
}

}  // namespace

int endgames_command(Arguments arguments) {
  const TablesRequest request = tables_request(arguments);
  WorkerPool pool(request.threads);
  pool.init_mpi();
  work_on_tables(request, pool);
  if (pool.is_root() && !request.dry_run) print_summary(request);
  pool.finalize_mpi();
  return 0;
}

}  // namespace damier
