#pragma once

#include <cmath>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/network/network_file.hpp"
#include "engine/storage/bytes.hpp"
#include "training/games/elo.hpp"
#include "training/games/game_loop.hpp"
#include "training/games/tournament.hpp"

namespace damier {

// Players are numbered from 1 in the order of their birth.
enum class PlayerId : std::uint64_t { none };

[[nodiscard]] constexpr std::uint64_t number(PlayerId id) { return static_cast<std::uint64_t>(id); }

struct Lineage {
  PlayerId id = PlayerId::none;
  PlayerId parent = PlayerId::none;
  PlayerId mate = PlayerId::none;  // The second parent, after a crossover.
  int born = 0;                    // The generation; 0 for a founder.

  static auto stored(auto& it) { return std::tie(it.id, it.parent, it.mate, it.born); }
};

inline constexpr int kMaxSampleGames = 1000;

struct Standing {
  std::size_t place_in_field;
  Lineage lineage;
  double points;
  Tally outcomes;
  bool survives;
};

// A number that a preset has to tell of a generation: {"king_value", 2.1}.
struct Metric {
  std::string name;
  double value;
};

// A network's games against the opponent by which its progress is shown.
struct Measurement {
  std::string_view opponent;
  Tally tally;
  double seconds;
};

// Its opponent and results, without the time. An infinite Elo, of a score of 0 or 1, becomes null.
[[nodiscard]] nlohmann::ordered_json results_of(const Measurement& measurement);

// The champion's match with the best network so far. A method sizes it to cost a small share of its generation.
struct GatingMatch {
  int pairs = 1;
  int nodes = 200;
  bool is_binding = true;  // If not, the champion becomes the best network even if it loses.
};

// All that a run keeps of a generation.
struct GenerationRecord {
  int number = 0;
  GameCounts counts;
  std::vector<NamedGame> samples;   // The games most worth keeping come first.
  std::vector<Standing> standings;  // The champion first.
  NetworkFile champion;
  std::vector<Metric> metrics;
  GatingMatch gating;
  std::vector<std::string> notes;  // For the user.
  bool is_best = false;            // The champion has become the best network.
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

// Zeros are left out, as they stand for the weights that a smaller network lacks.
[[nodiscard]] inline double root_mean_square(std::span<const float> values) {
  double squares = 0, count = 0;
  for (const double value : values) {
    squares += value * value;
    count += value != 0 ? 1 : 0;
  }
  return count > 0 ? std::sqrt(squares / count) : 0;
}

}  // namespace damier
