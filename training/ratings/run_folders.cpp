#include "training/ratings/run_folders.hpp"

#include "training/evolution/method/run_paths.hpp"
#include "training/evolution/run_folder.hpp"

namespace damier::ratings {

std::vector<Path> run_folders_in(const Path& folder) {
  std::vector<Path> folders;
  for (const std::uint64_t seed : seeds_in(folder)) folders.push_back(seed_folder(folder, seed));
  if (folders.empty()) folders.push_back(folder);
  return folders;
}

Checkpoint checkpoint_in(const Path& folder) {
  const Path path = RunPaths{folder}.checkpoint();
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error))
    throw Error("{}: {}; name the folder that evolve was given as --out", folder.string(),
                error ? error.message() : "not a folder");
  if (!std::filesystem::exists(path, error) && !error)
    throw Error("{} is missing, so this is not the folder of a run", path.string());
  return load_checkpoint(path);
}

}  // namespace damier::ratings
