#pragma once

#include "training/report/json_lines.hpp"

namespace damier::report {

// What keeps the page of a long run small. The charts and the ancestry still draw on every generation.
struct PageLimits {
  std::int64_t standings_rows = 60'000;
  std::int64_t games = 2'000;
  std::int64_t heat_maps = 100;
};

// All that the page shows of a run, as page/data.js describes it. It only reads, so the run may be going on.
// A damaged or foreign file is an Error with its name.
[[nodiscard]] Json run_data(const Path& folder, const PageLimits& limits, int threads, Warnings& warnings);

// What the page calls these folders: their names, with as many of their parents as it takes to tell them apart.
[[nodiscard]] std::vector<std::string> run_names(const std::vector<Path>& folders);

}  // namespace damier::report
