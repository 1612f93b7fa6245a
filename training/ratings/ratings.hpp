#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "protocol/cli/program.hpp"
#include "training/evolution/checkpoint.hpp"
#include "training/evolution/method/method.hpp"
#include "training/games/elo.hpp"

// The command that rates a run's champions, and what the report shares with it.
namespace damier::ratings {

inline constexpr int kRatingsFormat = 1;
inline constexpr std::size_t kMaxChampions = 64;

[[nodiscard]] inline Path ratings_path(const Path& run_folder) { return run_folder / "ratings.json"; }

// The folders seed-1, seed-2 and so on in this one, in the order of their numbers. A folder that has none, or is a run
// itself, stands for itself.
[[nodiscard]] std::vector<Path> run_folders_in(const Path& folder);

// Throws an Error that says why, if this is not the folder of a run.
[[nodiscard]] Checkpoint checkpoint_in(const Path& folder);

// At most `count` of the generations, evenly spaced, with the first and the last. The count is at least 2.
[[nodiscard]] std::vector<int> spread_of(const std::vector<int>& generations, std::size_t count);

// What tells a rated champion from another run's of the same generation.
[[nodiscard]] std::uint32_t champion_checksum(const RunPaths& paths, int generation);

int rate_command(Arguments arguments);

// The games between two players, as the first counts them.
struct Pairing {
  std::size_t first, second;
  Tally tally;
};

// The maximum-likelihood Elo ratings of the Bradley-Terry model, in which a draw is half a win. Player 0 is at 0, and
// each 95% interval is that of the lead over it. The pairings must connect all players, of whom there are two or
// more.
//
// The prior keeps a score of 100% finite: each player of a round robin gets one more game, which is shared among its
// opponents, and half won. The intervals come from the sandwich estimator with the pairs of games as its samples, so
// that they narrow with many draws and widen where the results go round in circles.
[[nodiscard]] std::vector<Estimate> fit_ratings(std::size_t players, std::span<const Pairing> pairings);

}  // namespace damier::ratings
