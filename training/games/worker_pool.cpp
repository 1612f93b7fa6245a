#include "training/games/worker_pool.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "engine/storage/files.hpp"

namespace damier {
namespace {

int number_from_mpirun(const char* variable) {
  const char* const text = std::getenv(variable);
  return static_cast<int>(std::clamp<std::int64_t>(to_integer(text != nullptr ? text : "").value_or(1), 1, INT_MAX));
}

// It lies beside the program in a build folder, and among the libraries once installed.
const MpiLink& load_link() {
  const Path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const Path& module : {folder / "damier-mpi.so", folder / DAMIER_MODULE_FOLDER / "damier-mpi.so"}) {
    if (!std::filesystem::exists(module)) continue;
    void* const handle = dlopen(module.c_str(), RTLD_NOW | RTLD_GLOBAL);
    const void* const link = handle != nullptr ? dlsym(handle, "damier_mpi_link") : nullptr;
    if (link == nullptr) throw Error("cannot load MPI: {}", dlerror());
    return *static_cast<const MpiLink*>(link);
  }
  throw Error("this build has no MPI: install libopenmpi-dev and build again");
}

}  // namespace

void WorkerPool::init_mpi() {
  if (number_from_mpirun("OMPI_COMM_WORLD_SIZE") == 1) return;
  mpi_ = &load_link();
  mpi_->init(&rank_, &ranks_);
}

void WorkerPool::finalize_mpi() const {
  if (mpi_ != nullptr) mpi_->finalize();
}

int WorkerPool::ranks_on_this_machine() { return number_from_mpirun("OMPI_COMM_WORLD_LOCAL_SIZE"); }

std::vector<std::string> WorkerPool::gather(std::string own) const {
  if (mpi_ == nullptr) return {std::move(own)};
  const auto require_small = [](std::size_t bytes) {
    if (bytes > INT_MAX) throw Error("a generation has more than 2 GB to exchange between the ranks");
  };
  require_small(own.size());
  std::vector<int> sizes(ranks_), starts;
  mpi_->gather_sizes(static_cast<int>(own.size()), sizes.data());
  std::size_t total = 0;
  for (const int size : sizes) {
    starts.push_back(static_cast<int>(total));
    require_small(total += size);
  }
  std::string all(total, '\0');
  mpi_->gather(own.data(), sizes[rank_], all.data(), sizes.data(), starts.data());
  std::vector<std::string> texts;
  texts.reserve(ranks_);
  for (int rank = 0; rank < ranks_; ++rank) texts.push_back(all.substr(starts[rank], sizes[rank]));
  return texts;
}

}  // namespace damier
