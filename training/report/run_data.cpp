#include "training/report/run_data.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "training/ratings/run_folders.hpp"
#include "training/report/parts.hpp"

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

  run.update(standings_part(paths, {last, limits.standings_rows / settings.operators.field_size()}, warnings));
  run["games"] =
      games_part(paths, {last, limits.games / std::max(1, settings.sample_games)}, settings.preset, warnings);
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

}  // namespace damier::report
