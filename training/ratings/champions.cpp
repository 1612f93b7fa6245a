#include "training/ratings/champions.hpp"

#include <algorithm>

#include "engine/network/network_file.hpp"

namespace damier::ratings {

std::vector<int> kept_champions(const RunPaths& paths, int last) {
  std::vector<int> generations;
  std::error_code unknown;
  for (const auto& entry : std::filesystem::directory_iterator(paths.champion(1).parent_path(), unknown)) {
    const auto number = to_integer(entry.path().stem().string());
    if (!number || *number < 0 || *number > last) continue;
    const auto generation = static_cast<int>(*number);
    if (entry.path().filename() == paths.champion(generation).filename()) generations.push_back(generation);
  }
  std::ranges::sort(generations);
  return generations;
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
