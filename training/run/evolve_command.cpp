#include "training/run/evolve_command.hpp"

#include <algorithm>
#include <iostream>

#include "protocol/cli/progress.hpp"
#include "training/run/evolve_request.hpp"
#include "training/run/run.hpp"

namespace damier {
namespace {

// The kernels that every process of the crew can run, the fastest last.
std::vector<const Kernel*> common_kernels(const Crew& crew) {
  std::vector<const Kernel*> kernels = usable_kernels();
  for (const std::string& count : crew.gather(std::string(kernels.size(), '*')))
    kernels.resize(std::min(kernels.size(), count.size()));
  return kernels;
}

const Kernel& kernel_to_use(const std::vector<const Kernel*>& kernels, std::string_view wanted) {
  if (const Kernel* const forced = forced_kernel()) return *forced;
  const auto kernel = std::ranges::find(kernels, wanted, &Kernel::name);
  return kernel != kernels.end() ? **kernel : *kernels.back();
}

// The defaults of a run that starts from a network: those under which it stays as it is.
Settings settings_for(const Network& network, std::optional<Preset> asked) {
  const auto preset_or = [&](Preset usual) { return Settings::of(asked == Preset::es ? Preset::es : usual); };
  if (const auto* const strong = std::get_if<StrongNetwork>(&network)) {
    Settings settings = preset_or(Preset::strong);
    settings.es.network = NetworkKind::strong;
    settings.strong.shape = strong->shape;
    return settings;
  }
  Settings settings = preset_or(Preset::paper);
  const double king = std::clamp<double>(std::get<PaperNetwork>(network).king_value, 0, 100);
  settings.paper.king_min = std::min(settings.paper.king_min, king);
  settings.paper.king_max = std::max(settings.paper.king_max, king);
  return settings;
}

// Likewise for another run's whole population.
Settings settings_for(const Settings& source) {
  Settings settings = Settings::of(source.preset);
  settings.operators.parents = source.operators.parents;
  settings.operators.offspring = source.operators.offspring;
  settings.es.network = source.es.network;
  settings.strong.shape = source.strong.shape;
  for (const auto size :
       {&PaperSettings::smallest_sub_board, &PaperSettings::second_nodes, &PaperSettings::third_nodes})
    settings.paper.*size = source.paper.*size;
  for (const auto king : {&PaperSettings::initial_king, &PaperSettings::king_min, &PaperSettings::king_max})
    settings.paper.*king = source.paper.*king;
  return settings;
}

// A name without the folders, which are nobody else's business.
std::string short_name(const Path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

// The state of a run before its first generation.
Checkpoint first_checkpoint(const EvolveRequest& request, const Kernel& kernel) {
  const Path source_checkpoint = RunPaths{request.from}.checkpoint();
  std::optional<Checkpoint> source_run;
  std::optional<NetworkFile> source_network;
  std::optional<Settings> inherited;
  if (std::error_code ignored; std::filesystem::is_directory(request.from, ignored)) {
    source_run = load_checkpoint(source_checkpoint);
    inherited = settings_for(source_run->settings);
  } else if (!request.from.empty()) {
    source_network = load_network(request.from);
    inherited = settings_for(source_network->network, request.preset());
  }
  const Settings settings = request.new_settings(inherited);

  const Crew alone(request.threads);
  const auto experiment = experiment_in({settings, kernel, alone, request.out});
  if (source_run) naming_file(source_checkpoint, [&] { experiment->found_on(source_run->population, request.from); });
  if (source_network) experiment->found_on(*source_network);
  return {.settings = settings,
          .kernel = kernel.name,
          .source = short_name(request.from),
          .population = experiment->save()};
}

Checkpoint resumed_checkpoint(const EvolveRequest& request, const std::vector<const Kernel*>& kernels) {
  Checkpoint checkpoint = load_checkpoint(RunPaths{request.out}.checkpoint());
  if (!request.from.empty() && short_name(request.from) != checkpoint.source)
    throw UsageError("the run in ", request.out.string(), " did not start --from ", request.from.string());
  checkpoint.settings = request.resumed_settings(checkpoint);
  if (const Kernel& kernel = kernel_to_use(kernels, checkpoint.kernel); checkpoint.kernel != kernel.name) {
    std::cerr << concat("warning: the run changes from the ", checkpoint.kernel, " kernel to ", kernel.name,
                        ", which rounds differently: it may not end as an unbroken run would\n");
    checkpoint.kernel = kernel.name;
  }
  return checkpoint;
}

// A fault in the request is found before the folder is made.
Checkpoint open_run(const EvolveRequest& request, const std::vector<const Kernel*>& kernels,
                    std::optional<RunFolder>& folder) {
  if (request.resume) {
    folder.emplace(request.out, RunFolder::Use::old_run);
    return resumed_checkpoint(request, kernels);
  }
  Checkpoint checkpoint = first_checkpoint(request, kernel_to_use(kernels, ""));
  folder.emplace(request.out, RunFolder::Use::new_run);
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

void tell_how_to_go_on(const Checkpoint& checkpoint, const RunPaths& paths) {
  std::cerr << concat("Stopped after generation ", checkpoint.generation, ". To go on:\n  ",
                      way_to_run("train", "damier-train"), " evolve --resume --out ", shell_word(paths.folder), '\n');
}

void tell_how_to_play(const Checkpoint& checkpoint, const RunPaths& paths) {
  std::cout << concat("The champion of generation ", checkpoint.generation, ", after ",
                      duration_text(checkpoint.seconds), ", is ", paths.best().string(), "\nPlay it:\n  ",
                      way_to_run("engine", "damier"), " play --weights ", shell_word(paths.best()),
                      "\nSee what evolved:\n  ", way_to_run("train", "damier-train"), " report ",
                      shell_word(paths.folder), '\n');
}

}  // namespace

int evolve_command(Arguments arguments) {
  const EvolveRequest request(arguments);
  const RunPaths paths{request.out};
  const std::unique_ptr<Ranks> ranks = Ranks::join();
  const Crew crew(request.threads, ranks.get());
  catch_interrupts();

  const std::vector<const Kernel*> kernels = common_kernels(crew);
  std::optional<RunFolder> folder;
  Checkpoint checkpoint =
      decode_checkpoint(crew.from_leader([&] { return encode_checkpoint(open_run(request, kernels, folder)); }));
  const Workshop workshop{checkpoint.settings, kernel_named(checkpoint.kernel), crew, paths.folder};
  const std::unique_ptr<Experiment> experiment = experiment_in(workshop);
  naming_file(paths.checkpoint(), [&] { experiment->restore(checkpoint.population); });
  if (folder)
    for (const std::string& warning : folder->begin_at(checkpoint)) std::cerr << "warning: " + warning + '\n';

  try {
    run_generations(*experiment, workshop, folder ? &*folder : nullptr, checkpoint);
  } catch (const Interrupted&) {
    if (crew.leads()) tell_how_to_go_on(checkpoint, paths);
    return 1;
  }
  if (crew.leads()) tell_how_to_play(checkpoint, paths);
  if (ranks) ranks->part();
  return 0;
}

}  // namespace damier
