#pragma once

#include "engine/endgames/endgame_tables.hpp"
#include "engine/storage/fields.hpp"
#include "training/evolution/method/method.hpp"
#include "training/evolution/strong/optimiser.hpp"
#include "training/games/openings.hpp"
#include "training/games/self_play.hpp"

namespace damier {

enum class Recombination : std::uint8_t { none, weighted };
enum class Backfitting : std::uint8_t { off, on };
enum class Duplicates : std::uint8_t { keep, skip };

// The parameters of the hybrid of evolution and gradient descent, but for those of the operators.
struct StrongSettings {
  StrongShape shape;
  Recombination recombination = Recombination::weighted;

  int games = 1500;  // In a generation.
  int nodes = 300;   // After which a search begins no new depth.
  double played_out = 0.2;
  Score winning_lead = kWinningLead;
  int min_opening_plies = kMinPliesAtRandom;
  double exploration = 0;
  Path endgame_path;
  Path tuples_path;  // Of a network whose n-tuples all players add to their own layers.
  Backfitting backfitting = Backfitting::off;

  int samples = 200'000;  // That each child learns from.
  int max_positions = 8'000'000;
  double replay_share = 0.5;
  std::vector<Path> more_positions;  // Folders of other runs, whose positions the children learn from too.
  Duplicates duplicates = Duplicates::keep;
  Hyperparameters hyperparameters{.learning_rate = 0.004};  // The founders'.
  double hyperparameter_step = 0.1;
  double weight_step = 0;

  void add_fields(Fields& fields);
  void add_shape_fields(Fields& fields);
};

// A tournament under the full search, each opening being played with both colours. It decides who survives, and its
// quiet positions are added to `samples`.
[[nodiscard]] Tournament play_strong_tournament(std::span<const PackedNetwork> field, const StrongSettings& settings,
                                                const EndgameTables& tables, const Random& random,
                                                const WorkerPool& pool, std::vector<TrainingSample>& samples);

// Evolution whose offspring also learn, by gradient descent on the population's own games.
[[nodiscard]] std::unique_ptr<Method> strong_method(const RunContext& context, const StrongSettings& settings);
[[nodiscard]] std::vector<Member> strong_members(std::string_view population);
// Throws an Error unless the file has a network with n-tuples.
[[nodiscard]] NTuples load_tuples(const Path& path);

// Adds the replay buffer of the run in that folder.
void add_strong_samples(std::vector<TrainingSample>& samples, std::string_view population, const Path& folder);

struct StrongGenes {
  FloatNetwork network;
  Hyperparameters hyperparameters;
  double error = 0;  // On the samples that it learned from last.

  void write(ByteWriter& writer) const;
  [[nodiscard]] static StrongGenes read(ByteReader& reader);
};

// How the strong preset's players are born: a child's hyperparameters change at random, and then it learns by them from
// the population's games. What it learns it passes on.
struct StrongBreeding {
  using Genes = StrongGenes;

  const StrongSettings& settings;
  std::span<const TrainingSample> samples;
  const Kernel& kernel = chosen_kernel();
  int threads = 1;                         // For each child.
  const TupleEvaluator* tuples = nullptr;  // Those that the layers learn beside, if any.

  [[nodiscard]] Genes crossed(const Genes& parent, const Genes& mate, const evolution::Operators& operators,
                              Random& random) const;
  void mutate(Genes& child, const evolution::Operators& operators, Random& random) const;
};

}  // namespace damier
