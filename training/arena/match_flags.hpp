#pragma once

#include "protocol/cli/command_line.hpp"
#include "training/arena/match.hpp"
#include "training/games/openings.hpp"

namespace damier::arena {

// What the flags of a match say, whoever plays it.
struct MatchFlags {
  MatchSettings settings{.openings_name = "3move"};
  MatchLimit limits;
  std::optional<std::int64_t> games;
  std::optional<std::size_t> opening_plies;
  std::optional<std::uint64_t> seed;
  bool ponder = false;
  double sprt_error = 0.05;
  std::optional<Sprt::Model> sprt_model;
  bool adjudicate_endgames = false;
  Path endgame_folder;

  // For an engine that has no limit of its own.
  [[nodiscard]] MatchLimit common_limits() const {
    return limits.any() ? limits : MatchLimit{.move_time = Milliseconds(100)};
  }
  [[nodiscard]] Path openings_file() const {
    return names_ballots(settings.openings_name) ? "" : path_from(settings.openings_name);
  }
};

void add_match_flags(CommandLine& line, MatchFlags& flags);
// Those of them that may change when a match resumes.
void add_changeable_flags(CommandLine& line, MatchFlags& flags);

// Reads the openings, and takes the inputs' checksums. Throws a UsageError for flags that do not go together.
[[nodiscard]] MatchSettings settings_of(const MatchFlags& flags, std::vector<EngineConfig> engines);

}  // namespace damier::arena
