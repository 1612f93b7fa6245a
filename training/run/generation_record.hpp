#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/network/network_file.hpp"
#include "training/statistics/tally.hpp"
#include "training/tournament/lineage.hpp"
#include "training/tournament/tournament.hpp"

namespace damier {

struct Standing {
  std::size_t place_in_field;
  Lineage lineage;
  double points;
  Outcomes outcomes;
  bool survives;
};

// A number that a preset has to tell of a generation: {"king_value", 2.1}.
struct Figure {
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
  Tournament tournament;
  std::vector<Standing> standings;  // The champion first.
  NetworkFile champion;
  std::vector<Figure> figures;
  double seconds = 0;
  std::optional<Measurement> measurement;
};

// What a generation adds to log.jsonl, to standings.jsonl and to games.pdn.
[[nodiscard]] std::string log_line(const GenerationRecord& record);
[[nodiscard]] std::string standings_line(const GenerationRecord& record);
// The champion's games, the decided ones first.
[[nodiscard]] std::string sample_of_games(const GenerationRecord& record, int count);

}  // namespace damier
