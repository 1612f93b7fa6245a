#pragma once

#include <cstdint>

#include "engine/support/random.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "training/studies/report.hpp"

namespace damier::studies {

// The flags that every study has. No figure depends on the number of threads.
struct StudyFlags {
  std::uint64_t seed = 1;
  int threads = available_cores();
  bool json = false;

  void add_to(CommandLine& line);
  [[nodiscard]] Random random() const { return Random(seed); }
  void print(const Report& report) const;
  // Runs work(job) for each job below `jobs`, on all threads, and shows the progress.
  void run_jobs(std::string_view what, std::size_t jobs, const std::function<void(std::size_t)>& work) const;
};

// Runs `read` on a flag's value after the command line has been parsed: an Error from it is still bad usage.
template <typename Read>
auto reading_flag(std::string_view flag, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw UsageError("--{}: {}", flag, error.what());
  }
}

// Whether a curve has a row for this generation: the first, the last, and about ten between.
[[nodiscard]] bool on_curve(int generation, int generations);

// damier-train study NAME [options]
int study_command(Arguments arguments);

int reversi_study(Arguments arguments);
int rook_study(Arguments arguments);
int matrix_study(Arguments arguments);
int rps_study(Arguments arguments);
int islands_study(Arguments arguments);

}  // namespace damier::studies
