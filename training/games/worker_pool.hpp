#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/storage/bytes.hpp"
#include "engine/support/system.hpp"
#include "training/games/ranks.hpp"

namespace damier {

// Thrown out of the work in hand after Ctrl-C.
struct Interrupted {};

// Those who share the work of a run: threads, and under mpirun several processes. Each process goes through the
// whole run and holds all of its state; they split the jobs and exchange the results, and only the leader uses files.
class WorkerPool {
 public:
  explicit WorkerPool(int threads, Ranks* ranks = nullptr) : threads_(threads), ranks_(ranks) {}

  [[nodiscard]] bool leads() const { return ranks_ == nullptr || ranks_->own() == 0; }

  // Each process's text, and the leader's alone.
  [[nodiscard]] std::vector<std::string> gather(std::string own) const;
  [[nodiscard]] std::string from_leader(const std::function<std::string()>& make) const;

  // The results of work(job) for each job below `jobs`, in that order. A result has write() and read().
  template <typename Work>
  auto operator()(std::size_t jobs, Work work) const {
    using Product = decltype(work(0));
    const std::size_t own = ranks_ != nullptr ? ranks_->own() : 0, count = ranks_ != nullptr ? ranks_->count() : 1;
    std::vector<Product> results(jobs);
    parallel_for((jobs + count - 1 - own) / count, threads_, [&](std::size_t turn, int /*worker*/) {
      if (interrupted()) throw Interrupted{};
      results[own + turn * count] = work(own + turn * count);
    });
    if (count == 1) return results;

    ByteWriter writer;
    for (std::size_t job = own; job < jobs; job += count) results[job].write(writer);
    const std::vector<std::string> shares = gather(writer.bytes());
    for (std::size_t rank = 0; rank < count; ++rank) {
      ByteReader reader(shares[rank]);
      for (std::size_t job = rank; job < jobs && rank != own; job += count) results[job] = Product::read(reader);
    }
    return results;
  }

 private:
  int threads_;
  Ranks* ranks_;
};

}  // namespace damier
