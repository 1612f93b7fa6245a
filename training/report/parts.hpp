#pragma once

#include "training/evolution/method/run_paths.hpp"
#include "training/evolution/settings.hpp"
#include "training/report/json_lines.hpp"
#include "training/report/selection.hpp"

// The parts of a run's data, each from one file of its folder and in the form that page/data.js describes.
// Their errors name the file. The trainer may be adding to the files, so each stops at the selection's last generation.
namespace damier::report {

inline constexpr std::size_t kMaxFigures = 64;

// {figures, measurements}, of every generation. The measurement of the founder is that of generation 0.
[[nodiscard]] Json log_part(const RunPaths& paths, Warnings& warnings);

// {tournaments, ancestors}. The ancestors are those of every champion, whatever the selection.
[[nodiscard]] Json standings_part(const RunPaths& paths, const Selection& selection, Warnings& warnings);

// The preset tells how a game without a Termination tag came to its end.
[[nodiscard]] Json games_part(const RunPaths& paths, const Selection& selection, Preset preset, Warnings& warnings);

// {ratings, ratingsFault}. The ratings are null if the run has none, or only those of other champions.
[[nodiscard]] Json ratings_part(const RunPaths& paths, int last, Warnings& warnings);

[[nodiscard]] Json heat_maps_part(const RunPaths& paths, const std::vector<int>& generations, int threads,
                                  Warnings& warnings);

}  // namespace damier::report
