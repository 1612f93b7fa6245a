#include "training/games/ranks.hpp"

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

std::unique_ptr<Ranks> Ranks::join() {
  return number_from_mpirun("OMPI_COMM_WORLD_SIZE") > 1 ? std::make_unique<Ranks>(load_link()) : nullptr;
}

int Ranks::on_this_machine() { return number_from_mpirun("OMPI_COMM_WORLD_LOCAL_SIZE"); }

Ranks::Ranks(const MpiLink& link) : link_(link) { link.join(&own_, &count_); }

std::vector<std::string> Ranks::gather(std::string_view own) const {
  const auto require_small = [](std::size_t bytes) {
    if (bytes > INT_MAX) throw Error("a generation has more than 2 GB to exchange between the ranks");
  };
  require_small(own.size());
  std::vector<int> sizes(count_), starts;
  link_.gather_sizes(static_cast<int>(own.size()), sizes.data());
  std::size_t total = 0;
  for (const int size : sizes) {
    starts.push_back(static_cast<int>(total));
    require_small(total += size);
  }
  std::string all(total, '\0');
  link_.gather(own.data(), sizes[own_], all.data(), sizes.data(), starts.data());
  std::vector<std::string> texts;
  texts.reserve(count_);
  for (int rank = 0; rank < count_; ++rank) texts.push_back(all.substr(starts[rank], sizes[rank]));
  return texts;
}

}  // namespace damier
