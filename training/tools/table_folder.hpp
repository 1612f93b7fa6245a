#pragma once

#include <functional>
#include <map>
#include <string>

#include "engine/endgames/format/table_file.hpp"

namespace damier {

struct FolderWatcher {
  // The share of the remaining positions that is done, and the slice in hand.
  std::function<void(double, const Slice&)> on_progress = [](double, const Slice&) {};
  // Why a table that was there has to be made again.
  std::function<void(const std::string&)> on_bad_table = [](const std::string&) {};
};

struct TableSummary {
  OutcomeCounts census;
  std::uint64_t bytes = 0;
};

// Makes the folder hold every table of up to that many pieces. Those that are there and whole are kept, and each new
// one is on the disk before the next is begun, so a second call goes on where the first was stopped.
std::map<Slice, TableSummary> complete_folder(const Path& folder, int pieces, int threads,
                                              const FolderWatcher& watcher = {});

}  // namespace damier
