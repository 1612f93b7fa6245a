#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/storage/text_file.hpp"
#include "training/ratings/ratings.hpp"
#include "training/report/report.hpp"

// The parts that come from the JSON files of a run: its log, its standings and its ratings.
namespace damier::report {
namespace {

constexpr std::size_t kMaxLineBytes = 16 << 20;
constexpr std::size_t kMaxRatingsBytes = 4 << 20;
constexpr std::size_t kMaxFigures = 64;

const Json& number_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || !found->is_number()) throw Error("{} is missing or is not a number", in_quotes(key));
  return *found;
}

std::int64_t count_at(const Json& object, const char* key) {
  const Json& number = number_at(object, key);
  if (!number.is_number_integer() || number.get<std::int64_t>() < 0)
    throw Error("{} is {}, which is not a count", in_quotes(key), number.dump());
  return number.get<std::int64_t>();
}

Json counts_at(const Json& object, std::initializer_list<const char*> keys) {
  Json counts;
  for (const char* key : keys) counts[key] = count_at(object, key);
  return counts;
}

// Calls take(line) for each line that has its end, and returns what follows the last of them.
std::string read_lines(const Path& path, const std::function<void(std::string_view)>& take) {
  TextFile file(path);
  std::string rest;
  for (std::string piece = file.read(); !piece.empty(); piece = file.read()) {
    const std::vector<std::string_view> parts = split(piece, '\n');
    for (const std::string_view& part : parts) {
      rest += part;
      if (rest.size() > kMaxLineBytes) throw Error("a line is longer than the limit of {} bytes", kMaxLineBytes);
      if (&part == &parts.back()) break;
      take(rest);
      rest.clear();
    }
  }
  return rest;
}

// Reads a file with a JSON object for each generation, a line each and in rising order. An Error, also from `take`,
// names the file and the line. A last line that was cut short, as a running trainer's may be, is only a warning.
void read_generations(const Path& path, Warnings& warnings, const std::function<void(int, const Json&)>& take) {
  std::size_t line_number = 0;
  std::int64_t previous = 0;
  const auto take_line = [&](std::string_view line) {
    ++line_number;
    if (trim(line).empty()) return;
    try {
      const Json object = Json::parse(line, nullptr, false);
      if (!object.is_object()) throw Error("not a JSON object: {}", in_quotes(line));
      const std::int64_t generation = count_at(object, "generation");
      if (generation == 0 || generation > std::numeric_limits<int>::max())
        throw Error("no run has a generation {}", generation);
      if (generation <= previous) throw Error("generation {} comes after generation {}", generation, previous);
      previous = generation;
      take(static_cast<int>(generation), object);
    } catch (const Error& error) {
      throw Error("line {}: {}", line_number, error.what());
    }
  };
  naming_file(path, [&] {
    const std::string rest = read_lines(path, take_line);
    if (rest.starts_with('{') && !Json::accept(rest))
      warnings.push_back(fmt::format("{}: its last line is cut short, and is left out", path.string()));
    else
      take_line(rest);
  });
}

// A measurement that names no opponent is against the piece counter.
Json opponent_in(const Json& logged) {
  const auto named = logged.find("opponent");
  if (named == logged.end()) return "piece counter";
  if (*named != "piece counter" && *named != "built-in network")
    throw Error("'opponent' is neither the piece counter nor the built-in network");
  return *named;
}

// The page works out the Elo from the score, since JSON has no number for an infinite one.
Json measurement_in(int generation, const Json& logged) {
  Json measurement = counts_at(logged, {"wins", "draws", "losses"});
  measurement["generation"] = generation;
  measurement["opponent"] = opponent_in(logged);
  for (const char* key : {"score", "low", "high"}) measurement[key] = number_at(logged, key);
  return measurement;
}

// Player 0 is nobody, as in Lineage.
struct Individual {
  std::int64_t id, parent, mate, born;
  int last_played = 0;
  int tournaments_won = 0;
};

Individual individual_of(const Json& player) {
  const auto relative = [&](const char* key) { return player.contains(key) ? count_at(player, key) : 0; };
  const Individual individual{count_at(player, "id"), relative("parent"), relative("mate"), count_at(player, "born")};
  // Players are numbered in the order of their birth, which is why every ancestry has an end.
  if (individual.parent >= individual.id)
    throw Error("player {} cannot be the child of player {}", individual.id, individual.parent);
  return individual;
}

Json row_of(const Json& player, const Individual& individual) {
  const auto survives = player.find("survives");
  if (survives == player.end() || !survives->is_boolean()) throw Error("\"survives\" is neither true nor false");
  return {individual.id,
          individual.parent,
          individual.born,
          number_at(player, "points"),
          count_at(player, "wins"),
          count_at(player, "draws"),
          count_at(player, "losses"),
          survives->get<bool>() ? 1 : 0};
}

// From the youngest down, so that a player is met after all its descendants.
Json champions_and_ancestors(const std::map<std::int64_t, Individual, std::greater<>>& individuals) {
  Json rows = Json::array();
  std::set<std::int64_t> ancestors;
  for (const auto& entry : individuals) {
    const auto& [id, parent, mate, born, last_played, tournaments_won] = entry.second;
    if (tournaments_won == 0 && !ancestors.contains(id)) continue;
    ancestors.insert(parent);
    rows.push_back({id, parent, mate, born, last_played, tournaments_won});
  }
  return rows;
}

const Json& list_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || !found->is_array()) throw Error("{} is missing or is not a list", in_quotes(key));
  return *found;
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

Json log_part(const RunPaths& paths, Warnings& warnings) {
  Json figures{{"generation", Json::array()}}, measurements = Json::array();
  std::size_t row = 0;
  int best = 0;
  read_generations(paths.log(), warnings, [&](int generation, const Json& line) {
    figures["games"][row] = count_at(line, "games");
    figures["seconds"][row] = number_at(line, "seconds");
    // Each preset logs figures of its own. Where a line lacks one, its column has null. A run of
    // version 1 or 2 logs td_weight under another key.
    for (const auto& item : line.items())
      if (item.value().is_number())
        figures[item.key() == "outlook_weight" ? "td_weight" : item.key()][row] = item.value();
    if (figures.size() > kMaxFigures) throw Error("the log has more than the limit of {} figures", kMaxFigures);
    if (row == 0 && line.contains("initial_measurement"))
      measurements.push_back(measurement_in(0, line["initial_measurement"]));
    if (line.contains("measurement")) measurements.push_back(measurement_in(generation, line["measurement"]));
    // A champion that was not gated became the best network.
    if (!line.contains("best") || line["best"] == true) best = generation;
    ++row;
  });
  return {{"figures", std::move(figures)}, {"measurements", std::move(measurements)}, {"bestGeneration", best}};
}

Json standings_part(const RunPaths& paths, const Selection& selection, Warnings& warnings) {
  Json tournaments = Json::array();
  std::map<std::int64_t, Individual, std::greater<>> individuals;
  read_generations(paths.standings(), warnings, [&](int generation, const Json& line) {
    if (generation > selection.last()) return;
    const auto players = line.find("players");
    if (players == line.end() || !players->is_array() || players->empty()) throw Error("it lists no \"players\"");
    Json rows = Json::array();
    for (const Json& player : *players) {
      const Individual listed = individual_of(player);
      Individual& individual = individuals.try_emplace(listed.id, listed).first->second;
      individual.last_played = generation;
      if (rows.empty()) ++individual.tournaments_won;
      rows.push_back(row_of(player, individual));
    }
    if (selection.has(generation)) tournaments.push_back({{"generation", generation}, {"players", std::move(rows)}});
  });
  if (tournaments.empty() ? selection.last() > 0 : tournaments.back()["generation"] != selection.last())
    warnings.push_back(fmt::format("{}: it lacks generation {}", paths.standings().string(), selection.last()));
  return {{"tournaments", std::move(tournaments)}, {"ancestors", champions_and_ancestors(individuals)}};
}

Json ratings_part(const RunPaths& paths, int last, Warnings& warnings) {
  const Path path = ratings::ratings_path(paths.folder);
  std::error_code error;
  if (!std::filesystem::exists(path, error) && !error) return {{"ratings", nullptr}, {"ratingsFault", ""}};

  const auto stale = [&](const Json& kept, const std::string& fault) -> Json {
    warnings.push_back(fmt::format("{} {}; run damier-train rate again", path.string(), fault));
    return {{"ratings", kept}, {"ratingsFault", fmt::format("{} {}", path.filename().string(), fault)}};
  };
  const Json list = read_ratings(path);
  if (const auto mismatch = mismatch_of(list, paths, last))
    return stale(nullptr, fmt::format("is stale and is left out: {}", *mismatch));
  if (list["generations"] < last)
    return stale(list, fmt::format("is stale: it was made at generation {} of {}", list["generations"].dump(), last));
  return {{"ratings", list}, {"ratingsFault", ""}};
}

}  // namespace damier::report
