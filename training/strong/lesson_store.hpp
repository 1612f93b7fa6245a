#pragma once

#include <span>
#include <vector>

#include "engine/storage/bytes.hpp"
#include "training/crew/crew.hpp"
#include "training/learning/lesson.hpp"
#include "training/run/run_paths.hpp"

namespace damier {

// The newest positions of a run: in memory, and in a file for each generation that still has some among them.
class LessonStore {
 public:
  LessonStore(RunPaths paths, std::size_t most_lessons, const Crew& crew)
      : paths_(std::move(paths)), most_lessons_(most_lessons), crew_(crew) {}

  [[nodiscard]] std::span<const Lesson> lessons() const { return lessons_; }
  // All that the run has had.
  [[nodiscard]] std::uint64_t total() const { return total_; }

  // Starts with another run's lessons. Until the first generation they are saved with the checkpoint.
  void inherit(const LessonStore& other);
  // Also removes the files that not even the last checkpoint needs.
  void add(int generation, std::span<const Lesson> lessons);

  void write(ByteWriter& writer) const;
  void read(ByteReader& reader);

 private:
  void save(int generation, std::span<const Lesson> lessons) const;
  void forget_oldest();

  RunPaths paths_;
  std::size_t most_lessons_;
  const Crew& crew_;
  std::vector<Lesson> lessons_;
  std::uint64_t total_ = 0;
  int first_file_ = 0;                     // A generation; the inherited lessons are number 0.
  std::vector<std::uint64_t> file_sizes_;  // From that one on.
};

}  // namespace damier
