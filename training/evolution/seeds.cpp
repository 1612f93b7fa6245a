#include "training/evolution/seeds.hpp"

#include <limits>

#include "training/evolution/method/run_paths.hpp"

namespace damier {
namespace {

constexpr std::string_view kPrefix = "seed-";

}  // namespace

Seeds parse_seeds(std::string_view text) {
  const auto seed = [](std::string_view word) {
    return static_cast<std::uint64_t>(
        parse_integer("a seed of --seeds", trim(word), 0, std::numeric_limits<std::int64_t>::max()));
  };
  Seeds seeds;
  for (const std::string_view range : split(text, ',')) {
    const std::vector<std::string_view> ends = split(range, '-');
    if (ends.size() > 2 || seed(ends.front()) > seed(ends.back()))
      throw Error("--seeds takes numbers and rising ranges, as in 1,3,7-9, not {}", in_quotes(range));
    for (std::uint64_t each = seed(ends.front()), last = seed(ends.back()); each <= last; ++each) {
      seeds.insert(each);
      if (seeds.size() > kMaxSeeds) throw Error("--seeds names more than the limit of {}", kMaxSeeds);
    }
  }
  return seeds;
}

Path seed_folder(const Path& parent, std::uint64_t seed) { return parent / fmt::format("{}{}", kPrefix, seed); }

Seeds seeds_in(const Path& parent) {
  Seeds seeds;
  std::error_code ignored;
  if (std::filesystem::exists(RunPaths{parent}.checkpoint(), ignored)) return seeds;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    const std::string name = entry.path().filename().string();
    const auto seed = name.starts_with(kPrefix) ? to_integer(name.substr(kPrefix.size())) : std::nullopt;
    if (seed && *seed >= 0 && name == fmt::format("{}{}", kPrefix, *seed) && entry.is_directory(ignored))
      seeds.insert(*seed);
  }
  return seeds;
}

void require_single_run(const Path& folder) {
  if (const Seeds seeds = seeds_in(folder); !seeds.empty())
    throw Error("{} holds several seeds; name one, such as {}", folder.string(),
                seed_folder(folder, *seeds.begin()).string());
}

}  // namespace damier
