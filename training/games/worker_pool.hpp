#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "engine/storage/bytes.hpp"
#include "engine/support/system.hpp"

namespace damier {

// Thrown out of the work in hand after Ctrl-C.
struct Interrupted {};

// What damier-mpi.so exports, under the name damier_mpi_link. A failure of MPI ends the process. The module is loaded
// only under mpirun, so the trainer runs where MPI is not installed.
struct MpiLink {
  void (*init)(int* rank, int* ranks);
  void (*gather_sizes)(int own, int* sizes);
  void (*gather)(const char* own, int size, char* all, const int* sizes, const int* starts);
  void (*finalize)();
  const char* size_variable;  // In which this MPI's own launcher gives the number of ranks.
};

// Threads, and under mpirun several processes (ranks). Each rank goes through the whole run and holds all of its state.
// They split the jobs and exchange the results, and only the root, rank 0, uses files.
class WorkerPool {
 public:
  explicit WorkerPool(int threads) : threads_(threads) {}

  // Joins the other ranks, if mpirun started several. Throws an Error if the module cannot be loaded, or if the
  // launcher is not that of its MPI, under which each rank would run alone. Warns if the launcher has bound this rank
  // to too few cores.
  void init_mpi();
  // A rank that ends without this makes mpirun end the others.
  void finalize_mpi() const;
  // 1 without mpirun.
  [[nodiscard]] static int ranks_on_this_machine();
  // This rank's share of its machine's cores, as far as it is allowed to use them.
  [[nodiscard]] static int default_threads();

  [[nodiscard]] bool is_root() const { return rank_ == 0; }
  // How many threads each of so many jobs, at least one, may use for itself.
  [[nodiscard]] int threads_for_each_of(int jobs) const {
    return std::max(1, threads_ / ((jobs + ranks_ - 1) / ranks_));
  }

  // Each rank's value, and the root's alone. Every rank must call these three at the same point, and a ByteWriter must
  // be able to write the values.
  template <typename Value>
  [[nodiscard]] std::vector<Value> gather(Value own) const {
    std::vector<Value> all(ranks_);
    if (ranks_ > 1) {
      ByteWriter writer;
      writer.write(own);
      const std::vector<std::string> shares = gather_bytes(writer.bytes());
      for (int rank = 0; rank < ranks_; ++rank)
        if (rank != rank_) all[rank] = ByteReader(shares[rank]).read<Value>();
    }
    all[rank_] = std::move(own);
    return all;
  }
  [[nodiscard]] auto broadcast(auto make) const -> decltype(make()) {
    return std::move(gather(is_root() ? make() : decltype(make())()).front());
  }

  // The results of work(job) for each job below `jobs`, in that order.
  template <typename Work>
  auto operator()(std::size_t jobs, Work work) const {
    std::vector<decltype(work(0))> results((jobs + ranks_ - 1 - rank_) / ranks_);
    parallel_for(results.size(), threads_, [&](std::size_t turn, int /*worker*/) {
      if (interrupted()) throw Interrupted{};
      results[turn] = work(rank_ + turn * ranks_);
    });
    if (ranks_ == 1) return results;
    auto shares = gather(std::exchange(results, {}));
    for (std::size_t job = 0; job < jobs; ++job) results.push_back(std::move(shares[job % ranks_][job / ranks_]));
    return results;
  }

 private:
  [[nodiscard]] std::vector<std::string> gather_bytes(const std::string& own) const;

  int threads_, rank_ = 0, ranks_ = 1;
  const MpiLink* mpi_ = nullptr;
};

}  // namespace damier
