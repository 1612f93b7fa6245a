#include <algorithm>
#include <iostream>
#include <sstream>

#include "protocol/cli/progress.hpp"
#include "training/evolution/run.hpp"
#include "training/evolution/start.hpp"

namespace damier {
namespace {

// The way that this program was started, so that the advice can be typed as it stands.
std::string way_to_run(std::string_view role, std::string_view program) {
  const char* const launcher = std::getenv("DAMIER_LAUNCHER");
  return launcher != nullptr ? fmt::format("{} {}", launcher, role) : fmt::format("{}", program);
}

std::string shell_word(const Path& path) {
  std::string text = path.string();
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("/._-+").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
#ifdef _WIN32
  return fmt::format("\"{}\"", path.generic_string());  // A backslash at its end would escape the quote.
#else
  return fmt::format("'{}'", join(split(text, '\''), "'\\''"));
#endif
}

void tell_how_to_go_on(const Checkpoint& checkpoint, const Path& out) {
  std::cerr << fmt::format("Stopped after generation {}. To go on:\n  {} evolve --resume --out {}\n",
                           checkpoint.generation, way_to_run("train", "damier-train"), shell_word(out));
}

void tell_result(const Checkpoint& checkpoint, const std::optional<Measurement>& strength, const Path& folder) {
  const std::string best = RunPaths{folder}.best().string(), time = duration_text(checkpoint.seconds);
  if (checkpoint.best == checkpoint.gate.source)
    std::cout << fmt::format(
        "After {} no champion is shown to be stronger than the network that the run began with, "
        "so {} is still that one.\n",
        time, best);
  else
    std::cout << fmt::format("The champion of generation {}, after {}, is {}\n",
                             value_of("generation", decode_network(checkpoint.best).origin), time, best);
  if (strength) std::cout << fmt::format("It has {}, in {} games.\n", to_text(*strength), strength->tally.games());
  std::cout << std::flush;
}

void tell_how_to_play(const Path& folder, const Path& out) {
  std::cout << fmt::format("Play it:\n  {} play --weights {}\nSee what evolved:\n  {} report {}\n",
                           way_to_run("engine", "damier"), shell_word(RunPaths{folder}.best()),
                           way_to_run("train", "damier-train"), shell_word(out));
}

// A fault in the request is found before the folder is made.
Checkpoint open_run(const EvolveRequest& request, Kernels kernels, std::optional<RunFolder>& folder,
                    const Checkpoint* sibling = nullptr) {
  const bool resumes = request.resume && sibling == nullptr;
  std::ostringstream notes;
  if (resumes) folder.emplace(request.out, RunFolder::Use::old_run);
  Checkpoint checkpoint =
      resumes ? resumed_checkpoint(request, kernels, notes) : first_checkpoint(request, kernels, sibling, notes);
  if (!resumes) folder.emplace(request.out, RunFolder::Use::new_run);
  std::cerr << notes.str();
  return checkpoint;
}

// Gives every seed its folder and its limits before any of them plays, so that a plain --resume finishes them all.
// Returns none for a single run.
std::vector<std::uint64_t> prepare_seeds(const EvolveRequest& request, Kernels kernels) {
  std::error_code ignored;
  const bool is_single = std::filesystem::exists(RunPaths{request.out}.checkpoint(), ignored);
  if (is_single && !request.seeds.empty())
    throw UsageError("{} holds a single run; give --seeds another --out", request.out.string());
  const Seeds found = seeds_in(request.out);
  // A seed without a checkpoint starts anew if its folder is empty, and is refused if not.
  Seeds begun = found;
  std::erase_if(begun, [&](std::uint64_t seed) {
    return !std::filesystem::exists(RunPaths{seed_folder(request.out, seed)}.checkpoint(), ignored);
  });
  if (!begun.empty() && !request.resume)
    throw Error("{}: the folder holds seeds; add --resume to go on with them, or choose another --out",
                request.out.string());
  if (!begun.empty() && request.seeds.empty() && request.gives("seed"))
    throw UsageError("{} holds seeds: choose among them with --seeds, not --seed", request.out.string());

  const std::optional<Checkpoint> sibling =
      begun.empty() ? std::nullopt
                    : std::optional(load_checkpoint(RunPaths{seed_folder(request.out, *begun.begin())}.checkpoint()));
  const Seeds& seeds = request.seeds.empty() && !begun.empty() ? found : request.seeds;
  for (const std::uint64_t seed : seeds) {
    std::optional<RunFolder> folder;
    const EvolveRequest one = request.for_seed(seed);
    const bool is_new = !begun.contains(seed) && RunFolder::holds_nothing(one.out);
    Checkpoint checkpoint = open_run(one, kernels, folder, sibling && is_new ? &*sibling : nullptr);
    if (folder) folder->begin_at(checkpoint, std::cerr);
  }
  return {seeds.begin(), seeds.end()};
}

// Plays one run to its end, or returns false after Ctrl-C. `out` is the folder that the user named.
bool finish_run(const EvolveRequest& request, const Path& out, Kernels kernels, const WorkerPool& pool) {
  std::optional<RunFolder> folder;
  Checkpoint checkpoint =
      decode_checkpoint(pool.broadcast([&] { return encode_checkpoint(open_run(request, kernels, folder)); }));
  const auto method = checkpoint.make_method(pool, request.out);
  naming_file(RunPaths{request.out}.checkpoint(), [&] { method->restore(checkpoint.population); });
  if (folder) folder->begin_at(checkpoint, std::cerr);
  try {
    const auto strength = run_generations(*method, pool, folder ? &*folder : nullptr, checkpoint);
    if (pool.is_root()) tell_result(checkpoint, strength, request.out);
  } catch (const Interrupted&) {
    if (pool.is_root()) tell_how_to_go_on(checkpoint, out);
    return false;
  }
  return true;
}

}  // namespace

int evolve_command(Arguments arguments) {
  const EvolveRequest request = EvolveRequest::parse(arguments);
  WorkerPool pool(request.threads);
  pool.init_mpi();
  catch_interrupts();

  std::vector<const Kernel*> kernels = usable_kernels();
  kernels.resize(std::ranges::min(pool.gather(kernels.size())));  // Those that every rank can run.
  const std::vector<std::uint64_t> seeds = pool.broadcast([&] { return prepare_seeds(request, kernels); });
  std::vector<EvolveRequest> runs;
  if (seeds.empty()) runs.push_back(request);
  for (const std::uint64_t seed : seeds)
    runs.push_back({.out = seed_folder(request.out, seed), .threads = request.threads, .resume = true});

  for (const EvolveRequest& run : runs) {
    if (!seeds.empty() && pool.is_root()) std::cerr << run.out.string() + ":\n";
    if (!finish_run(run, request.out, kernels, pool)) return 1;
  }
  if (pool.is_root()) tell_how_to_play(runs.back().out, request.out);
  pool.finalize_mpi();
  return 0;
}

}  // namespace damier
