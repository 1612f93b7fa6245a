#include "training/report/report_command.hpp"

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "engine/support/system.hpp"
#include "protocol/cli/flags.hpp"
#include "training/evolution/method/run_paths.hpp"
#include "training/ratings/rating_list.hpp"
#include "training/ratings/run_folders.hpp"
#include "training/report/page.hpp"
#include "training/report/run_data.hpp"

namespace damier::report {
namespace {

// A slip after --out must not cost a run its log or a champion.
void check_destination(const Path& out, const std::vector<Path>& folders) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (fs::is_directory(out, unknown)) throw UsageError("--out {} is a folder; name a file in it", out.string());
  for (const Path& folder : folders) {
    const RunPaths paths{folder};
    for (const Path& own : {paths.best(), paths.checkpoint(), paths.settings(), paths.log(), paths.standings(),
                            paths.games(), ratings::ratings_path(folder)})
      if (fs::equivalent(out, own, unknown)) throw UsageError("--out would replace the run's {}", own.string());
    if (fs::equivalent(fs::canonical(out, unknown).parent_path(), paths.champion(1).parent_path(), unknown))
      throw UsageError("--out would replace the champion {}", out.string());
  }
}

}  // namespace

int report_command(Arguments arguments) {
  CommandLine line("damier-train report DIR... [options]",
                   "Writes what a run has evolved, finished or not, as one HTML file that needs no network.\n"
                   "Several runs are compared. Of runs that differ only in their seed, such as the folders seed-1,\n"
                   "seed-2 and so on in a DIR, it draws the mean.",
                   {"damier-train report runs/paper", "damier-train report runs/paper runs/strong --out both.html"});
  std::vector<Path> named;
  Path out;
  int threads = available_cores();
  line.operands("DIR", named);
  line.path("out", out, "FILE", "the file to write, in the place of report.html in the first DIR");
  add_threads_flag(line, threads);
  line.parse(arguments);
  if (out.empty()) out = named.front() / "report.html";

  std::vector<Path> folders;
  std::vector<std::string> named_as;
  auto given = named.begin();
  for (const std::string& name : run_names(named)) {
    std::ranges::copy(ratings::run_folders_in(*given++), std::back_inserter(folders));
    named_as.resize(folders.size(), name);
  }
  check_destination(out, folders);

  Json runs = Json::array();
  for (const Path& folder : folders) {
    Warnings warnings;
    runs.push_back(run_data(folder, {}, threads, warnings));
    for (const std::string& warning : warnings) std::cerr << "warning: " + warning + '\n';
  }
  const std::vector<std::string> names = run_names(folders);
  for (std::size_t run = 0; run < runs.size(); ++run)
    runs[run].update({{"name", names[run]}, {"folder", named_as[run]}});

  replace_file(out, page_for(std::move(runs)));
  std::cerr << "Open this in a browser: " + out.string() + '\n';
  return 0;
}

}  // namespace damier::report
