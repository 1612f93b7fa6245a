#include "training/ratings/run_folders.hpp"

#include <algorithm>

#include "training/run/run_paths.hpp"

namespace damier::ratings {

std::vector<Path> run_folders_in(const Path& folder) {
  constexpr std::string_view kPrefix = "seed-";
  std::error_code unknown;
  if (std::filesystem::exists(RunPaths{folder}.checkpoint(), unknown)) return {folder};

  std::vector<std::int64_t> seeds;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unknown)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(kPrefix) || !entry.is_directory(unknown)) continue;
    const auto seed = to_integer(std::string_view(name).substr(kPrefix.size()));
    if (seed >= 0 && name == concat(kPrefix, *seed)) seeds.push_back(*seed);
  }
  if (seeds.empty()) return {folder};

  std::ranges::sort(seeds);
  std::vector<Path> folders(seeds.size());
  std::ranges::transform(seeds, folders.begin(), [&](std::int64_t seed) { return folder / concat(kPrefix, seed); });
  return folders;
}

Checkpoint checkpoint_in(const Path& folder) {
  const Path path = RunPaths{folder}.checkpoint();
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error))
    throw Error(folder.string(), ": ", error ? error.message() : "not a folder",
                "; name the folder that evolve was given as --out");
  if (!std::filesystem::exists(path, error) && !error)
    throw Error(path.string(), " is missing, so this is not the folder of a run");
  return load_checkpoint(path);
}

}  // namespace damier::ratings
