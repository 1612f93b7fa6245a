#include "training/evolution/run.hpp"

#include <algorithm>
#include <iostream>

#include "training/evolution/method/method.hpp"
#include "training/evolution/method/run_paths.hpp"
#include "training/evolution/paper/paper.hpp"

namespace damier {
namespace {

const Kernel& kernel_to_use(Kernels kernels, std::string_view wanted) {
  if (const Kernel* const forced = forced_kernel()) return *forced;
  const auto kernel = std::ranges::find(kernels, wanted, &Kernel::name);
  return kernel != kernels.end() ? **kernel : *kernels.back();
}

void copy_sizes(const PaperSettings& from, PaperSettings& to) {
  for (const auto size :
       {&PaperSettings::smallest_sub_board, &PaperSettings::second_nodes, &PaperSettings::third_nodes})
    to.*size = from.*size;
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
  if (asked == Preset::es) copy_sizes(sizes_of(std::get<PaperNetwork>(network)), settings.paper);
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
  copy_sizes(source.paper, settings.paper);
  for (const auto king : {&PaperSettings::initial_king, &PaperSettings::king_min, &PaperSettings::king_max})
    settings.paper.*king = source.paper.*king;
  return settings;
}

// A name without the folders, which are nobody else's business.
std::string short_name(const Path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

}  // namespace

Checkpoint first_checkpoint(const EvolveRequest& request, Kernels kernels, const Checkpoint* sibling) {
  const Kernel& kernel = kernel_to_use(kernels, sibling != nullptr ? sibling->kernel : "");
  if (sibling != nullptr && short_name(request.from) != sibling->source)
    throw UsageError("{} must start as the other seeds did: {}", request.out.string(),
                     sibling->source.empty() ? "without --from" : "--from " + sibling->source);
  const Path source_checkpoint = RunPaths{request.from}.checkpoint();
  std::optional<Checkpoint> source_run;
  std::optional<NetworkFile> source_network;
  std::optional<Settings> inherited;
  if (std::error_code ignored; std::filesystem::is_directory(request.from, ignored)) {
    require_single_run(request.from);
    source_run = load_checkpoint(source_checkpoint);
    inherited = settings_for(source_run->settings);
  } else if (!request.from.empty()) {
    source_network = load_network(request.from);
    inherited = settings_for(source_network->network, request.preset());
  }
  const Settings settings =
      sibling != nullptr ? request.resumed_settings({sibling->settings}) : request.new_settings(inherited);

  const WorkerPool alone(request.threads);
  const auto method = make_method(settings, kernel, alone, request.out);
  if (source_run) naming_file(source_checkpoint, [&] { method->start_from(source_run->population, request.from); });
  if (source_network) method->start_from(source_network->network);
  return {
      .settings = settings, .kernel = kernel.name, .source = short_name(request.from), .population = method->save()};
}

Checkpoint resumed_checkpoint(const EvolveRequest& request, Kernels kernels) {
  Checkpoint checkpoint = load_checkpoint(RunPaths{request.out}.checkpoint());
  if (!request.from.empty() && short_name(request.from) != checkpoint.source)
    throw UsageError("the run in {} did not start --from {}", request.out.string(), request.from.string());
  checkpoint.settings = request.resumed_settings(checkpoint);
  if (const Kernel& kernel = kernel_to_use(kernels, checkpoint.kernel); checkpoint.kernel != kernel.name) {
    std::cerr << fmt::format(
        "warning: the run changes from the {} kernel to {}, which rounds differently: it may not end as an unbroken "
        "run would\n",
        checkpoint.kernel, kernel.name);
    checkpoint.kernel = kernel.name;
  }
  return checkpoint;
}

}  // namespace damier
