#pragma once

#include <algorithm>
#include <iostream>

#include "engine/support/random.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/cli/progress.hpp"
#include "training/studies/common/report.hpp"

namespace damier::studies {

// The settings that every study has. No figure depends on the number of threads.
struct StudySettings {
  std::uint64_t seed = 1;
  int threads = available_cores();
  bool json = false;

  // Adds their flags after the study's own, and reads them all.
  void parse(CommandLine& line, Arguments arguments) {
    add_seed_flag(line, seed);
    add_threads_flag(line, threads);
    line.flag("json", json, "print the figures as JSON");
    line.parse(arguments);
  }

  [[nodiscard]] Random random() const { return Random(seed); }
  void print(const Report& report) const { std::cout << (json ? report.json() : report.text()); }

  // Returns work(job) for each job below `jobs`. It uses all threads, and shows the progress.
  template <typename Work>
  [[nodiscard]] auto run_jobs(std::string_view things, std::size_t jobs, Work work) const {
    std::vector<decltype(work(jobs))> results(jobs);
    Progress progress;
    parallel_for(jobs, threads, [&](std::size_t job, int /*worker*/) {
      results[job] = work(job);
      progress.count(jobs, things);
    });
    return results;
  }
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
[[nodiscard]] inline bool on_curve(int generation, int generations) {
  return generation == 1 || generation == generations || generation % std::max(1, generations / 10) == 0;
}

}  // namespace damier::studies
