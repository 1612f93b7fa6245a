#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/network/network_file.hpp"
#include "training/evolution/method/lineage.hpp"
#include "training/games/game_counts.hpp"
#include "training/games/named_game.hpp"
#include "training/games/tally.hpp"
#include "training/games/tournament.hpp"

namespace damier {

inline constexpr int kMaxSampleGames = 1000;

struct Standing {
  std::size_t place_in_field;
  Lineage lineage;
  double points;
  Outcomes outcomes;
  bool survives;
};

// A number that a preset has to tell of a generation: {"king_value", 2.1}.
struct Metric {
  std::string name;
  double value;
};

// The champion's games against the piece counter.
struct Measurement {
  Tally tally;
  double seconds;
};

// All that a run keeps of a generation.
struct GenerationRecord {
  int number = 0;
  GameCounts counts;
  std::vector<NamedGame> samples;   // The games most worth keeping come first.
  std::vector<Standing> standings;  // The champion first.
  NetworkFile champion;
  std::vector<Metric> figures;
  double seconds = 0;
  std::optional<Measurement> measurement;
  std::optional<Measurement> initial_measurement;  // Of a founder, before the first generation.

  // Takes the counts and the champion's games, the decided ones first. The standings must be there.
  void add_games(const Tournament& tournament);
};

// What a generation adds to log.jsonl, to standings.jsonl and to games.pdn.
[[nodiscard]] std::string log_line(const GenerationRecord& record);
[[nodiscard]] std::string standings_line(const GenerationRecord& record);
[[nodiscard]] std::string sample_of_games(const GenerationRecord& record, int count);

}  // namespace damier
