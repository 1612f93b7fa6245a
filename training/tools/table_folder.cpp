#include "training/tools/table_folder.hpp"

#include "engine/endgames/solver/solver.hpp"

namespace damier {
namespace {

TableSummary checked_summary(const Slice& slice, const Path& folder) {
  const TableFile file = TableFile::on_disk(slice, folder);
  file.check_every_page();
  return {file.counts(), file.size()};
}

std::map<Slice, TableSummary> whole_tables(const Path& folder, int pieces, const FolderWatcher& watcher) {
  std::map<Slice, TableSummary> whole;
  for (const Slice& slice : slices_up_to(pieces)) {
    if (std::error_code ignored; !std::filesystem::exists(folder / table_file_name(slice), ignored)) continue;
    try {
      whole.emplace(slice, checked_summary(slice, folder));
    } catch (const Error& error) {
      watcher.on_bad_table(error.what());
    }
  }
  return whole;
}

}  // namespace

std::map<Slice, TableSummary> complete_folder(const Path& folder, int pieces, int threads,
                                              const FolderWatcher& watcher) {
  if (std::error_code error; !std::filesystem::create_directories(folder, error) && error)
    throw Error("{}: cannot make the folder: {}", folder.string(), error.message());
  std::map<Slice, TableSummary> tables = whole_tables(folder, pieces, watcher);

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
      watcher.on_progress((work_done + share * work_for(slice)) / all_work, slice);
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

}  // namespace damier
