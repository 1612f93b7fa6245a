#pragma once

#include <span>
#include <vector>

#include "engine/storage/bytes.hpp"
#include "training/evolution/method/run_paths.hpp"
#include "training/evolution/strong/training_sample.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {

// The newest positions of a run: in memory, and in a file for each generation that still has some among them.
class ReplayBuffer {
 public:
  ReplayBuffer(RunPaths paths, std::size_t max_samples, const WorkerPool& pool)
      : paths_(std::move(paths)), max_samples_(max_samples), pool_(pool) {}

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
  const WorkerPool& pool_;
  std::vector<TrainingSample> samples_;
  std::uint64_t total_ = 0;
  int first_file_ = 0;                     // A generation; the inherited samples are number 0.
  std::vector<std::uint64_t> file_sizes_;  // From that one on.
};

}  // namespace damier
