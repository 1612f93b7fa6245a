#include <nlohmann/json.hpp>
#include <set>

#include "engine/storage/text_file.hpp"
#include "training/ratings/champions.hpp"
#include "training/ratings/rating_list.hpp"
#include "training/report/parts.hpp"

namespace damier::report {
namespace {

constexpr std::size_t kMaxRatingsBytes = 4 << 20;

const Json& list_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || !found->is_array()) throw Error("{} is missing or is not a list", in_quotes(key));
  return *found;
}

Json counts_at(const Json& object, std::initializer_list<const char*> keys) {
  Json counts;
  for (const char* key : keys) counts[key] = count_at(object, key);
  return counts;
}

// What the page needs of the file, all of it checked.
Json parse_ratings(std::string_view text) {
  const Json file = Json::parse(text, nullptr, false);
  if (!file.is_object()) throw Error("not a JSON object");
  if (const std::int64_t format = count_at(file, "format"); format != ratings::kRatingsFormat)
    throw Error("it has format {}, and this program reads format {}", format, ratings::kRatingsFormat);
  Json list = counts_at(file, {"generations", "games", "nodes"});

  std::set<Json> rated;
  for (const Json& listed : list_at(file, "champions")) {
    Json champion = counts_at(listed, {"generation", "checksum"});
    for (const char* key : {"elo", "low", "high"}) champion[key] = number_at(listed, key);
    const Json& generation = champion["generation"];
    if (generation > list["generations"] || (!rated.empty() && generation <= *rated.rbegin()))
      throw Error("the champion of generation {} is out of order", generation.dump());
    rated.insert(generation);
    list["champions"].push_back(std::move(champion));
  }
  if (rated.size() < 2 || rated.size() > ratings::kMaxChampions)
    throw Error("it rates {} champions, and not 2 to {}", rated.size(), ratings::kMaxChampions);

  list["pairings"] = Json::array();
  for (const Json& listed : list_at(file, "pairings")) {
    Json pairing = counts_at(listed, {"generation", "opponent", "wins", "draws", "losses"});
    for (const char* side : {"generation", "opponent"})
      if (!rated.contains(pairing[side])) throw Error("generation {} plays, but is not rated", pairing[side].dump());
    list["pairings"].push_back(std::move(pairing));
  }
  return list;
}

Json read_ratings(const Path& path) try {
  const std::string text = read_text_file(path, kMaxRatingsBytes);
  return naming_file(path, [&] { return parse_ratings(text); });
} catch (const Error& error) {
  throw Error("{}; delete it, or make it anew with damier-train rate", error.what());
}

// Why the list is not of this run, if it is not. A deleted champion cannot be compared, and keeps its rating.
std::optional<std::string> mismatch_of(const Json& list, const RunPaths& paths, int last) {
  if (list["generations"] > last)
    return fmt::format("it is of {} generations, and the log has {}", list["generations"].dump(), last);
  for (const Json& champion : list["champions"]) {
    const auto generation = champion["generation"].get<int>();
    std::error_code unknown;
    if (std::filesystem::exists(paths.champion(generation), unknown) &&
        champion["checksum"] != ratings::champion_checksum(paths, generation))
      return fmt::format("its champion of generation {} is not this run's", generation);
  }
  return std::nullopt;
}

}  // namespace

Json ratings_part(const RunPaths& paths, int last, Warnings& warnings) {
  const Path path = ratings::ratings_path(paths.folder);
  Json part{{"ratings", nullptr}, {"ratingsFault", ""}};
  std::error_code error;
  if (!std::filesystem::exists(path, error) && !error) return part;

  Json list = read_ratings(path);
  std::string fault;
  if (const auto mismatch = mismatch_of(list, paths, last)) {
    fault = fmt::format("is stale and is left out: {}", *mismatch);
  } else {
    if (list["generations"] < last)
      fault = fmt::format("is stale: it was made at generation {} of {}", list["generations"].dump(), last);
    part["ratings"] = std::move(list);
  }
  if (!fault.empty()) {
    part["ratingsFault"] = fmt::format("{} {}", path.filename().string(), fault);
    warnings.push_back(fmt::format("{} {}; run damier-train rate again", path.string(), fault));
  }
  return part;
}

}  // namespace damier::report
