#pragma once

#include <vector>

#include "engine/support/parallel.hpp"
#include "protocol/cli/interrupt.hpp"

namespace damier {

// Thrown out of the work in hand after Ctrl-C.
struct Interrupted {};

// Those who share the work of a run.
class Crew {
 public:
  explicit Crew(int threads) : threads_(threads) {}

  [[nodiscard]] int threads() const { return threads_; }

  // The results of work(job) for each job below `jobs`, in that order.
  template <typename Work>
  auto operator()(std::size_t jobs, Work work) const {
    std::vector<decltype(work(0))> results(jobs);
    parallel_for(jobs, threads_, [&](std::size_t job, int /*worker*/) {
      if (interrupted()) throw Interrupted{};
      results[job] = work(job);
    });
    return results;
  }

 private:
  int threads_;
};

}  // namespace damier
