#pragma once

#include <string>
#include <vector>

#include "engine/storage/files.hpp"
#include "training/ratings/round_robin.hpp"

// The result of a round robin among a run's champions, for people and for programs.
namespace damier::ratings {

inline constexpr int kRatingsFormat = 1;
inline constexpr std::size_t kMaxChampions = 64;

[[nodiscard]] inline Path ratings_path(const Path& run_folder) { return run_folder / "ratings.json"; }

struct RatedChampion {
  int generation;
  std::uint32_t checksum;
  Estimate elo;
};

struct RatingList {
  std::string run;  // The name of its folder.
  int generations;  // How far the run had come.
  RoundRobin rules;
  std::vector<RatedChampion> champions;
  std::vector<Encounter> encounters;  // Their players are places among the champions.
};

[[nodiscard]] std::string to_table(const RatingList& list);
// One line, which is all of ratings.json.
[[nodiscard]] std::string to_json_line(const RatingList& list);

}  // namespace damier::ratings
