#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/cli/command_line.hpp"
#include "training/arena/settings.hpp"

namespace damier::arena {

// The flags of a match, whoever plays it.
class MatchFlags {
 public:
  explicit MatchFlags(CommandLine& line);
  MatchFlags(const MatchFlags&) = delete;
  MatchFlags& operator=(const MatchFlags&) = delete;

  // These two are for after the line has been parsed. The limit is for an engine that has none of its own.
  [[nodiscard]] Limits common_limits() const;
  // Reads the openings. Throws a UsageError for flags that do not go together.
  [[nodiscard]] MatchSettings settings(std::vector<Entrant> entrants) const;

 private:
  void add_schedule_flags(CommandLine& line);
  void add_referee_flags(CommandLine& line);
  void add_adjudication_flags(CommandLine& line);
  void add_file_flags(CommandLine& line);

  MatchSettings settings_{.openings_name = "3move"};
  Limits limits_;
  std::optional<std::size_t> opening_plies_;
  std::optional<std::uint64_t> seed_;
  double sprt_error_ = 0.05;
  bool adjudicate_endgames_ = false;
  Path endgame_folder_;
};

// Plays the match until it ends or is interrupted, prints the summary, and gives the exit status.
int run_match(const MatchSettings& settings);

}  // namespace damier::arena
