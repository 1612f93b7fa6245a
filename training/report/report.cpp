#include "training/report/report.hpp"

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/network/network.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/output_flags.hpp"
#include "training/ratings/ratings.hpp"

namespace damier::embedded {
std::string_view chart_js();
std::string_view chart_js_licence();
std::string_view report_html();
std::string_view report_script();
std::string_view report_style();
}  // namespace damier::embedded

namespace damier::report {
namespace {

Json settings_of(const Checkpoint& checkpoint) {
  Json settings = Json::array();
  for (const KeyValue& fact : checkpoint.settings.facts()) settings.push_back(Json::array({fact.name, fact.value}));
  if (!checkpoint.source.empty()) settings.push_back(Json::array({"from", checkpoint.source}));
  settings.push_back(Json::array({"kernel", checkpoint.kernel}));
  return settings;
}

std::string last_names_of(const Path& path, std::ptrdiff_t count) {
  Path names;
  for (auto name = std::prev(path.end(), std::min(count, std::distance(path.begin(), path.end()))); name != path.end();
       ++name)
    names /= *name;
  return names.string();
}

bool is_report(const Path& path) {
  const std::string head = File(path, File::Mode::read).read(1024);
  return head.starts_with("<!DOCTYPE html>") && head.find("<title>Damier report</title>") != std::string::npos;
}

// One HTML file with the style, the scripts, the chart library and the data of these runs inside it.
std::string page_for(Json runs) {
  Json data{{"version", DAMIER_VERSION}, {"chartLicence", embedded::chart_js_licence()}, {"runs", std::move(runs)}};
  for (const SubBoard& board : kSubBoards)
    data["subBoards"].push_back({{"size", board.size}, {"top", board.top}, {"left", board.left}});
  // With no "<" in it, no name or comment from a file can end its script element.
  const std::string escaped = join(split(data.dump(-1, ' ', false, Json::error_handler_t::replace), '<'), "\\u003c");

  std::string page(embedded::report_html());
  const auto fill = [&](std::string_view mark, std::string_view text) {
    page.replace(page.find(mark), mark.size(), text);
  };
  fill("<!-- style -->", fmt::format("<style>\n{}</style>", embedded::report_style()));
  fill("<!-- scripts -->", fmt::format("<script type=\"application/json\" id=\"data\">{}</script>\n"
                                       "<script>{}</script>\n<script type=\"module\">{}</script>",
                                       escaped, embedded::chart_js(), embedded::report_script()));
  return page;
}

}  // namespace

Json run_data(const Path& folder, const PageLimits& limits, int threads, Warnings& warnings) {
  const RunPaths paths{folder};
  const Checkpoint checkpoint = ratings::checkpoint_in(folder);
  const Settings& settings = checkpoint.settings;

  // The trainer writes the log last, so the other files have whatever generation it has.
  Json run = log_part(paths, warnings);
  auto generations = run["figures"]["generation"].get<std::vector<int>>();
  const int last = generations.empty() ? 0 : generations.back();
  if (last < checkpoint.generation)
    warnings.push_back(
        fmt::format("{}: it ends at generation {} of the run's {}", paths.log().string(), last, checkpoint.generation));

  const auto* const experiment = std::get_if<PaperExperiment>(&settings.method);
  const int players = experiment != nullptr ? experiment->operators.field_size() : 2;
  run.update(standings_part(paths, {last, limits.standings_rows / players}, warnings));
  run["games"] = games_part(paths, {last, limits.games / std::max(1, settings.sample_games)}, settings, warnings);
  run.update(ratings_part(paths, last, warnings));
  const Selection mapped(last, limits.heat_maps);
  std::erase_if(generations, [&](int generation) { return !mapped.has(generation); });
  run["heatMaps"] = heat_maps_part(paths, generations, threads, warnings);
  run["settings"] = settings_of(checkpoint);
  run["progress"] = checkpoint.is_finished() ? 1 : checkpoint.progress();
  return run;
}

std::vector<std::string> run_names(const std::vector<Path>& folders) {
  std::set<Path> different;
  std::vector<Path> paths;
  for (const Path& folder : folders) {
    const Path path = std::filesystem::absolute(folder).lexically_normal();
    paths.push_back(path.has_filename() ? path : path.parent_path());
    different.insert(paths.back());
  }
  for (std::ptrdiff_t count = 1;; ++count) {
    std::vector<std::string> names(paths.size());
    std::ranges::transform(paths, names.begin(), [&](const Path& path) { return last_names_of(path, count); });
    if (std::set(names.begin(), names.end()).size() == different.size()) return names;
  }
}

int report_command(Arguments arguments) {
  CommandLine line("damier-train report DIR... [options]",
                   "Writes what a run has evolved, finished or not, as one HTML file that needs no network.\n"
                   "Several runs are compared. Of runs that differ only in their seed, such as the folders seed-1,\n"
                   "seed-2 and so on in a DIR, it draws the mean.",
                   {"damier-train report runs/paper", "damier-train report runs/paper runs/strong --out both.html"});
  std::vector<Path> named;
  Path out;
  OutputGuard guard;
  int threads = available_cores();
  line.operands("DIR", named);
  line.path("out", out, "FILE", "the file to write, in the place of report.html in the first DIR");
  add_overwrite_flag(line, guard);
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
  for (const Path& folder : folders) guard.reads(folder);
  ReplacedOutput page = guard.replacing("--out", out, {"a report", is_report});

  Json runs = Json::array();
  for (const Path& folder : folders) {
    Warnings warnings;
    runs.push_back(run_data(folder, {}, threads, warnings));
    for (const std::string& warning : warnings) std::cerr << "warning: " + warning + '\n';
  }
  const std::vector<std::string> names = run_names(folders);
  for (std::size_t run = 0; run < runs.size(); ++run)
    runs[run].update({{"name", names[run]}, {"folder", named_as[run]}});

  page.replace(page_for(std::move(runs)));
  std::cerr << "Open this in a browser: " + out.string() + '\n';
  return 0;
}

}  // namespace damier::report
