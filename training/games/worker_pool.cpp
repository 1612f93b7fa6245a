#include "training/games/worker_pool.hpp"

#ifdef __linux__
#include <dlfcn.h>
#include <sched.h>
#endif

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <future>
#include <iostream>

#include "engine/storage/files.hpp"

namespace damier {
namespace {

struct Launcher {
  const char* size_variable;
  std::string_view name;
};

// An mpirun may itself run under srun, so the first whose variable is set is the one that started this process.
constexpr std::array<Launcher, 4> kLaunchers{{{"OMPI_COMM_WORLD_SIZE", "Open MPI's mpirun"},
                                              {"PMI_SIZE", "MPICH's mpiexec or another PMI launcher"},
                                              {"MV2_COMM_WORLD_SIZE", "MVAPICH's mpirun_rsh"},
                                              {"SLURM_STEP_NUM_TASKS", "Slurm's srun"}}};

int number_from_mpirun(const char* variable) {
  const char* const text = std::getenv(variable);
  return static_cast<int>(std::clamp<std::int64_t>(to_integer(text != nullptr ? text : "").value_or(1), 1, INT_MAX));
}

// Those that the system grants, whatever this process is bound to. A thread of its own asks for all of them.
int cores_of_machine() {
  const auto count_unbound = [] {
#ifdef __linux__
    cpu_set_t all{};
    for (int core = 0; core < CPU_SETSIZE; ++core) CPU_SET(core, &all);
    sched_setaffinity(0, sizeof all, &all);
#endif
    return available_cores();
  };
  return std::async(std::launch::async, count_unbound).get();
}

// By default Open MPI binds each rank to one core, or to one socket, and a rank's threads then share it.
void warn_if_bound(int threads) {
  const int cores = cores_of_machine(), own = available_cores();
  if (own < std::clamp(threads, cores / WorkerPool::ranks_on_this_machine(), cores))
    std::cerr << fmt::format(
        "warning: this rank is bound to {} of its machine's {} cores; add --bind-to none to mpirun\n", own, cores);
}

// It lies beside the program in a build folder, and among the libraries once installed.
const MpiLink& load_link() {
#ifdef __linux__
  const Path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const Path& module : {folder / "damier-mpi.so", folder / DAMIER_MODULE_FOLDER / "damier-mpi.so"}) {
    if (!std::filesystem::exists(module)) continue;
    void* const handle = dlopen(module.c_str(), RTLD_NOW | RTLD_GLOBAL);
    const void* const link = handle != nullptr ? dlsym(handle, "damier_mpi_link") : nullptr;
    if (link == nullptr) throw Error("cannot load MPI: {}", dlerror());
    return *static_cast<const MpiLink*>(link);
  }
  throw Error(
      "several ranks were started, but this build has no MPI: put its damier-mpi.so beside a copied program, or "
      "install libopenmpi-dev and build again");
#else
  throw Error("several ranks were started, but the trainer has MPI only on Linux");
#endif
}

}  // namespace

void WorkerPool::init_mpi() {
  const auto is_set = [](const char* variable) { return std::getenv(variable) != nullptr; };
  const auto launcher = std::ranges::find_if(kLaunchers, is_set, &Launcher::size_variable);
  const int started = launcher == kLaunchers.end() ? 1 : number_from_mpirun(launcher->size_variable);
  if (launcher != kLaunchers.end()) warn_if_bound(threads_);
  if (started == 1) return;
  const MpiLink& link = load_link();
  if (is_set(link.size_variable)) {
    mpi_ = &link;
    mpi_->init(&rank_, &ranks_);
  }
  if (ranks_ == started) return;
  const auto own = std::ranges::find(kLaunchers, std::string_view(link.size_variable), &Launcher::size_variable);
  throw Error(
      "{} ranks were started by {}, which does not belong to the MPI that this program was built with. "
      "Use {}; or, for separate runs, unset {}",
      started, launcher->name, own->name, launcher->size_variable);
}

void WorkerPool::finalize_mpi() const {
  if (mpi_ != nullptr) mpi_->finalize();
}

int WorkerPool::ranks_on_this_machine() {
  return std::max(number_from_mpirun("OMPI_COMM_WORLD_LOCAL_SIZE"), number_from_mpirun("MPI_LOCALNRANKS"));
}

int WorkerPool::default_threads() {
  return std::clamp(cores_of_machine() / ranks_on_this_machine(), 1, available_cores());
}

std::vector<std::string> WorkerPool::gather_bytes(const std::string& own) const {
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
