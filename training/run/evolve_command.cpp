#include "training/run/evolve_command.hpp"

#include <algorithm>
#include <iostream>

#include "protocol/cli/progress.hpp"
#include "training/paper/paper_experiment.hpp"
#include "training/run/evolve_request.hpp"
#include "training/run/run.hpp"

namespace damier {
namespace {

std::unique_ptr<Experiment> experiment_in(const Workshop& workshop) { return paper_experiment(workshop); }

// A name without the folders, which are nobody else's business.
std::string short_name(const Path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

// The state of a run before its first generation.
Checkpoint first_checkpoint(const EvolveRequest& request, const Crew& crew) {
  const Path source_checkpoint = RunPaths{request.from}.checkpoint();
  std::optional<Checkpoint> source_run;
  std::optional<NetworkFile> source_network;
  Preset preset = kDefaultPreset;
  if (std::error_code ignored; std::filesystem::is_directory(request.from, ignored)) {
    source_run = load_checkpoint(source_checkpoint);
    preset = source_run->settings.preset;
  } else if (!request.from.empty()) {
    source_network = load_network(request.from);
    preset = Preset::paper;
  }
  const Settings settings = request.new_settings(preset);
  if (!request.from.empty() && settings.preset != preset)
    throw UsageError("--from ", request.from.string(), " is of the ", name_of(preset), " preset");

  const auto experiment = experiment_in({settings, chosen_kernel(), crew, request.out});
  if (source_run) naming_file(source_checkpoint, [&] { experiment->found_on(source_run->population); });
  if (source_network) experiment->found_on(*source_network);
  return {.settings = settings,
          .kernel = chosen_kernel().name,
          .source = short_name(request.from),
          .population = experiment->save()};
}

Checkpoint resumed_checkpoint(const EvolveRequest& request) {
  Checkpoint checkpoint = load_checkpoint(RunPaths{request.out}.checkpoint());
  checkpoint.settings = request.resumed_settings(checkpoint);
  const auto usable = usable_kernels();
  const bool can_stay = std::ranges::count(usable, checkpoint.kernel, &Kernel::name) > 0 && forced_kernel() == nullptr;
  if (!can_stay && checkpoint.kernel != chosen_kernel().name) {
    std::cerr << concat("warning: the run changes from the ", checkpoint.kernel, " kernel to ", chosen_kernel().name,
                        ", which rounds differently: it may not end as an unbroken run would\n");
    checkpoint.kernel = chosen_kernel().name;
  }
  return checkpoint;
}

// The way that this program was started, so that the advice can be typed as it stands.
std::string way_to_run(std::string_view role, std::string_view program) {
  const char* const launcher = std::getenv("DAMIER_LAUNCHER");
  return launcher != nullptr ? concat(launcher, ' ', role) : concat(program);
}

std::string shell_word(const Path& path) {
  const std::string text = path.string();
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("/._-+").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  return std::ranges::all_of(text, is_plain) ? text : concat('\'', join(split(text, '\''), "'\\''"), '\'');
}

int conclude(const Checkpoint& checkpoint, const RunPaths& paths) {
  const std::string trainer = way_to_run("train", "damier-train");
  if (!checkpoint.is_finished()) {
    std::cerr << concat("Stopped after generation ", checkpoint.generation, ". To go on:\n  ", trainer,
                        " evolve --resume --out ", shell_word(paths.folder), '\n');
    return 1;
  }
  std::cout << concat("The champion of generation ", checkpoint.generation, ", after ",
                      duration_text(checkpoint.seconds), ", is ", paths.best().string(), "\nPlay it:\n  ",
                      way_to_run("engine", "damier"), " play --weights ", shell_word(paths.best()),
                      "\nSee what evolved:\n  ", trainer, " report ", shell_word(paths.folder), '\n');
  return 0;
}

}  // namespace

int evolve_command(Arguments arguments) {
  const EvolveRequest request(arguments);
  const Crew crew(request.threads);
  const RunPaths paths{request.out};
  catch_interrupts();

  // A fault in the request is found before the folder is made.
  Checkpoint checkpoint = request.resume ? Checkpoint{} : first_checkpoint(request, crew);
  RunFolder folder = request.resume ? RunFolder::take(paths.folder) : RunFolder::make(paths.folder);
  if (request.resume) checkpoint = resumed_checkpoint(request);

  const auto experiment = experiment_in({checkpoint.settings, kernel_named(checkpoint.kernel), crew, paths.folder});
  naming_file(paths.checkpoint(), [&] { experiment->restore(checkpoint.population); });
  for (const std::string& warning : folder.begin_at(checkpoint)) std::cerr << "warning: " + warning + '\n';
  run_generations(*experiment, folder, checkpoint);
  return conclude(checkpoint, paths);
}

}  // namespace damier
