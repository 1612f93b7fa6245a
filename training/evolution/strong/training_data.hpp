#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/position.hpp"
#include "engine/rules/score.hpp"
#include "engine/storage/bytes.hpp"
#include "training/evolution/method/method.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {

// A mover who leads by L men is taken to expect tanh(kSharpness L) of a game that scores -1, 0 or 1. That is about
// what a man is worth between even players, and so keeps the network's lead in men.
inline constexpr float kSharpness = 1.5F;

[[nodiscard]] float expectation_of(Score score);

// How a label is mixed from the search's score, which has the rest of the weight, and what came later in the game.
struct LabelMix {
  double td_target = 0.5;
  double result = 0.05;
};

// A quiet position of a game, seen by its mover, with what is known of its worth. It is 16 bytes, also on disk.
struct TrainingSample {
  Squares own, other, kings;
  std::int16_t score = 0;     // The search's.
  std::int8_t td_target = 0;  // In 127ths: the later searches' expectations and the result, the nearest weighing most.
  std::int8_t result = 0;     // -1, 0 or 1.

  [[nodiscard]] Position view() const { return {own, other, kings}; }
  // An expectation. Where the search saw the end of the game or of the tables, what came later was a player's error.
  [[nodiscard]] float label(const LabelMix& mix) const;

  static auto stored(auto& it) { return std::tie(it.own, it.other, it.kings, it.score, it.td_target, it.result); }
  bool operator==(const TrainingSample&) const = default;
};

static_assert(sizeof(TrainingSample) == 16);

// The last sample of each position.
[[nodiscard]] std::vector<TrainingSample> without_duplicates(std::span<const TrainingSample> samples);

// Adds the samples of all the files of positions that a run has, the oldest first. Throws an Error if it has none.
void add_saved_samples(std::vector<TrainingSample>& samples, const RunPaths& run, const WorkerPool& pool);

// The newest positions of a run: in memory, and in a file for each generation that still has some among them.
class ReplayBuffer {
 public:
  ReplayBuffer(RunPaths paths, std::size_t max_samples, const WorkerPool& pool, double share = 0.5)
      : paths_(std::move(paths)), max_samples_(max_samples), share_(share), pool_(pool) {}

  [[nodiscard]] std::span<const TrainingSample> samples() const { return samples_; }
  // All that the run has had.
  [[nodiscard]] std::uint64_t total() const { return total_; }

  // Starts with another run's samples. Until the first generation they are saved with the checkpoint.
  void inherit(const ReplayBuffer& other);
  // Also removes the files that not even the last checkpoint needs.
  void add(int generation, std::span<const TrainingSample> samples);

  void write(ByteWriter& writer) const;
  void read(ByteReader& reader);

 private:
  void save(int generation, std::span<const TrainingSample> samples) const;
  void forget_oldest();

  RunPaths paths_;
  std::size_t max_samples_;
  double share_;
  const WorkerPool& pool_;
  std::vector<TrainingSample> samples_;
  std::uint64_t total_ = 0;
  int first_file_ = 0;                     // A generation; the inherited samples are number 0.
  std::vector<std::uint64_t> file_sizes_;  // From that one on.
};

}  // namespace damier
