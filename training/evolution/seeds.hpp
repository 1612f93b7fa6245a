#pragma once

#include <cstdint>
#include <set>

#include "engine/storage/files.hpp"

// Runs that differ in their seed alone, each in a folder seed-N of one parent folder.
namespace damier {

using Seeds = std::set<std::uint64_t>;

inline constexpr std::size_t kMaxSeeds = 1000;

// Reads "1-5" or "1,3,7-9". Throws an Error for anything else, and for more than kMaxSeeds.
[[nodiscard]] Seeds parse_seeds(std::string_view text);

[[nodiscard]] Path seed_folder(const Path& parent, std::uint64_t seed);
// Those that have a folder there. A folder that is a run itself has none.
[[nodiscard]] Seeds seeds_in(const Path& parent);
// Throws an Error that names a seed's folder, if this is a folder of seeds.
void require_single_run(const Path& folder);

}  // namespace damier
