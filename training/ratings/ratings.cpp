#include "training/ratings/ratings.hpp"

#include "engine/network/network_file.hpp"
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

std::vector<int> spread_of(const std::vector<int>& generations, std::size_t count) {
  if (generations.size() <= count) return generations;
  const std::size_t gaps = count - 1;
  std::vector<int> spread(count);
  for (std::size_t place = 0; place < count; ++place)
    spread[place] = generations[(place * (generations.size() - 1) + gaps / 2) / gaps];
  return spread;
}

std::uint32_t champion_checksum(const RunPaths& paths, int generation) {
  // Not of the whole file: bytes that end in their own CRC all have the same one.
  return checksum(read_sealed(kNetworkFormat, paths.champion(generation)).contents);
}

}  // namespace damier::ratings
