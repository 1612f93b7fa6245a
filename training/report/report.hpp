#pragma once

#include <array>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/cli/program.hpp"
#include "training/evolution/settings.hpp"

// A run folder as a web page.
namespace damier::report {

using Json = nlohmann::json;
using Warnings = std::vector<std::string>;

// What keeps the page of a long run small. The charts and the ancestry still draw on every generation.
struct PageLimits {
  std::int64_t standings_rows = 60'000;
  std::int64_t games = 2'000;
  std::int64_t heat_maps = 100;
};

// All that the page shows of a run, as page/data.ts describes it. It only reads, so the run may be going on.
// A damaged or foreign file is an Error with its name.
[[nodiscard]] Json run_data(const Path& folder, const PageLimits& limits, int threads, Warnings& warnings);

// What the page calls these folders: their names, with as many of their parents as it takes to tell them apart.
[[nodiscard]] std::vector<std::string> run_names(const std::vector<Path>& folders);

int report_command(Arguments arguments);

// The generations of which the page shows some part: all of them, or else the first, the last and round numbers
// between.
class Selection {
 public:
  // It has at most `max_count` generations beside the first and the last.
  Selection(int last, std::int64_t max_count) : last_(last) {
    // The steps are 1, 2, 5, 10, 20, 50 and so on.
    for (std::int64_t power = 1;; power *= 10)
      for (const int digit : {1, 2, 5}) {
        step_ = digit * power;
        if (last / step_ <= max_count) return;
      }
  }

  [[nodiscard]] int last() const { return last_; }
  [[nodiscard]] bool has(int generation) const {
    return generation <= last_ && (generation == 1 || generation == last_ || generation % step_ == 0);
  }

 private:
  int last_;
  std::int64_t step_ = 1;
};

// The parts of a run's data follow, each from one file of its folder. Their errors name the file. The trainer may be
// adding to the files, so each stops at the selection's last generation.

// {figures, measurements, bestGeneration}, of every generation. The network that the run began with is generation 0.
[[nodiscard]] Json log_part(const RunPaths& paths, Warnings& warnings);

// {tournaments, ancestors}. The ancestors are those of every champion, whatever the selection.
[[nodiscard]] Json standings_part(const RunPaths& paths, const Selection& selection, Warnings& warnings);

// The settings tell what a game counted for, and how one without a Termination tag came to its end.
[[nodiscard]] Json games_part(const RunPaths& paths, const Selection& selection, const Settings& settings,
                              Warnings& warnings);

// {ratings, ratingsFault}. The ratings are null if the run has none, or only those of other champions.
[[nodiscard]] Json ratings_part(const RunPaths& paths, int last, Warnings& warnings);

[[nodiscard]] Json heat_maps_part(const RunPaths& paths, const std::vector<int>& generations, int threads,
                                  Warnings& warnings);

// Positions to evaluate a network on: quiet, near to level, from every stage of random games, and the same on every
// call. Black is to move, and has room for one more piece.
[[nodiscard]] std::vector<Position> sample_positions();

enum class Piece : std::uint8_t { man, king };

// For each square, the mean rise in the mover's lead when it is given that piece there. A square has no value if it is
// vacant in none of the positions, or would crown the man.
using SquareValues = std::array<std::optional<double>, kSquareCount>;
[[nodiscard]] SquareValues piece_values(Piece piece, std::span<const Position> positions,
                                        const std::function<double(const Position&)>& lead);

}  // namespace damier::report
