#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "training/games/mpi_link.hpp"

namespace damier {

// The processes that mpirun started together. MPI lives in a module that is loaded only then, so the trainer runs
// where it is not installed. A process that ends without part() makes mpirun end the others.
class Ranks {
 public:
  // Null unless mpirun started several. Throws an Error if the module cannot be loaded.
  [[nodiscard]] static std::unique_ptr<Ranks> join();
  // How many of them share this machine; 1 without mpirun.
  [[nodiscard]] static int on_this_machine();

  explicit Ranks(const MpiLink& link);

  [[nodiscard]] std::size_t own() const { return own_; }
  [[nodiscard]] std::size_t count() const { return count_; }

  // Every rank must call these at the same point.
  [[nodiscard]] std::vector<std::string> gather(std::string_view own) const;
  void part() const { link_.part(); }

 private:
  const MpiLink& link_;
  int own_ = 0, count_ = 1;
};

}  // namespace damier
