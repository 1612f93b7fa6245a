#include <map>
#include <nlohmann/json.hpp>

#include "training/report/parts.hpp"

namespace damier::report {
namespace {

// Player 0 is nobody, as in Lineage.
struct Life {
  std::int64_t id, parent, mate, born;
  int last_played = 0;
  int titles = 0;
};

Life life_of(const Json& player) {
  const auto relative = [&](const char* key) { return player.contains(key) ? count_at(player, key) : 0; };
  const Life life{count_at(player, "id"), relative("parent"), relative("mate"), count_at(player, "born")};
  // Players are numbered in the order of their birth, which is why every ancestry has an end.
  if (life.parent >= life.id) throw Error("player {} cannot be the child of player {}", life.id, life.parent);
  return life;
}

Json row_of(const Json& player, const Life& life) {
  const auto survives = player.find("survives");
  if (survives == player.end() || !survives->is_boolean()) throw Error("\"survives\" is neither true nor false");
  return {life.id,
          life.parent,
          life.born,
          number_at(player, "points"),
          count_at(player, "wins"),
          count_at(player, "draws"),
          count_at(player, "losses"),
          survives->get<bool>() ? 1 : 0};
}

Json champions_and_ancestors(std::map<std::int64_t, Life> lives) {
  Json rows = Json::array();
  // From the youngest down. A life leaves the map once it is written, so no line is followed twice.
  while (!lives.empty()) {
    auto life = std::prev(lives.end());
    if (life->second.titles == 0) {
      lives.erase(life);
      continue;
    }
    while (life != lives.end()) {
      const Life found = lives.extract(life).mapped();
      rows.push_back({found.id, found.parent, found.mate, found.born, found.last_played, found.titles});
      life = lives.find(found.parent);
    }
  }
  return rows;
}

}  // namespace

Json standings_part(const RunPaths& paths, const Selection& selection, Warnings& warnings) {
  Json tournaments = Json::array();
  std::map<std::int64_t, Life> lives;
  read_generations(paths.standings(), warnings, [&](int generation, const Json& line) {
    if (generation > selection.last()) return;
    const auto players = line.find("players");
    if (players == line.end() || !players->is_array() || players->empty()) throw Error("it lists no \"players\"");
    Json rows = Json::array();
    for (const Json& player : *players) {
      const Life listed = life_of(player);
      Life& life = lives.try_emplace(listed.id, listed).first->second;
      life.last_played = generation;
      if (rows.empty()) ++life.titles;
      rows.push_back(row_of(player, life));
    }
    if (selection.has(generation)) tournaments.push_back({{"generation", generation}, {"players", std::move(rows)}});
  });
  if (tournaments.empty() ? selection.last() > 0 : tournaments.back()["generation"] != selection.last())
    warnings.push_back(fmt::format("{}: it lacks generation {}", paths.standings().string(), selection.last()));
  return {{"tournaments", std::move(tournaments)}, {"ancestors", champions_and_ancestors(std::move(lives))}};
}

}  // namespace damier::report
