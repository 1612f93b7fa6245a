#include "training/evolution/start.hpp"

#include <algorithm>

namespace damier {
namespace {

const Kernel& kernel_to_use(Kernels kernels, std::string_view wanted) {
  if (const Kernel* const forced = forced_kernel()) return *forced;
  const auto kernel = std::ranges::find(kernels, wanted, &Kernel::name);
  return kernel != kernels.end() ? **kernel : *kernels.back();
}

// A name without the folders, which are nobody else's business.
std::string short_name(const Path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

Checkpoint load_to_go_on(const Path& folder, std::ostream& notes) {
  Checkpoint checkpoint = load_checkpoint(RunPaths{folder}.checkpoint());
  if (!checkpoint.lost_settings.empty())
    notes << fmt::format(
        "{} is of an earlier version, and goes on by the strong preset's schedule, without its --{}.\n",
        folder.string(), printable(join(checkpoint.lost_settings, ", --")));
  return checkpoint;
}

// What --from names.
struct Source {
  std::optional<Checkpoint> run;
  std::optional<NetworkFile> network;  // A run's best one. It has none before its first generation.
  Facts made_by;                       // Empty for a network that no run made.
  std::uint32_t checksum = 0;
};

// A network's origin has the commands that made it, of which the last `evolve` counts.
Facts settings_in(const NetworkFile& file) {
  Facts facts;
  for (const KeyValue& fact : file.origin) {
    if (!fact.value.starts_with("damier-train evolve ")) continue;
    facts.clear();
    const std::vector<std::string_view> words = split_words(fact.value);
    for (std::size_t word = 2; word + 1 < words.size() && words[word].starts_with("--"); word += 2)
      if (words[word] != "--from") facts.push_back({std::string(words[word].substr(2)), std::string(words[word + 1])});
  }
  // Only the strong preset can train the layers of an `es` run with --network strong.
  if (value_of("network", facts) == "strong") return {{"preset", "strong"}};
  return with_current_names(facts);
}

Source open_source(const Path& path, std::ostream& notes) {
  Source source;
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    require_single_run(path);
    source.run = load_to_go_on(path, notes);
    if (!source.run->best.empty()) source.network = decode_network(source.run->best);
    source.made_by = source.run->settings.facts();
    source.checksum = checksum(source.run->population);
  } else if (!path.empty()) {
    source.network = load_network(path);
    source.made_by = settings_in(*source.network);
    source.checksum = checksum(unseal(kNetworkFormat, encode_network({source.network->network, {}})).contents);
  }
  return source;
}

// The defaults of the preset that made the source, unless another can go on with it and is asked for.
Settings defaults_for(const Source& source, const EvolveRequest& request) {
  const auto preset_in = [](const Facts& facts, Preset otherwise) {
    const std::string_view name = value_of("preset", facts);
    return name.empty() ? otherwise : static_cast<Preset>(parse_choice("its preset", name, kPresetNames));
  };
  const bool is_paper = source.network ? std::holds_alternative<PaperNetwork>(source.network->network)
                                       : value_of("network", source.made_by) == name_of(NetworkKind::paper);
  const Preset maker = preset_in(source.made_by, is_paper ? Preset::paper : Preset::strong);
  const Preset asked = preset_in(request.given, maker);
  // The paper's mutations are far too large for what `es` has made, but not the other way round.
  const bool may_change = (is_paper || value_of("preset", source.made_by).empty()) && asked == Preset::es;
  if (asked == maker || (may_change && !source.run))
    return Settings::of(asked, is_paper ? NetworkKind::paper : NetworkKind::n_tuples);
  throw UsageError("--from {} is of the {} preset, and {} would destroy what it has learned; {}", request.from.string(),
                   name_of(maker), name_of(asked),
                   may_change ? "es can start from its best.net" : "leave out --preset");
}

// The source's own settings, as far as they say how to train. `changes` is told of those that cannot be kept.
Facts inherited_settings(const Source& source, Settings settings, std::vector<std::string>& changes) {
  const Preset preset = settings.preset();
  Fields fields;
  settings.add_fields(fields);
  if (value_of("preset", source.made_by) == name_of(preset))
    for (const auto& [name, value] : source.made_by) {
      if (name == "preset" || name == "seed" || is_limit(name) || is_measuring(name)) continue;
      // A network names the tables of its games without their folders, and its own shape says where to go on.
      const bool is_of_its_run = !source.run && preset == Preset::strong;
      if (const Fields::Field* const field = fields.find(name); field != nullptr && !is_of_its_run)
        field->set(value);
      else
        changes.push_back(fmt::format("no --{} {}", name, value));
    }
  if (const auto* const paper = source.network ? std::get_if<PaperNetwork>(&source.network->network) : nullptr) {
    if (auto* const experiment = std::get_if<PaperExperiment>(&settings.method))
      make_room_for(*paper, experiment->paper);
    if (auto* const es = std::get_if<EsSettings>(&settings.method)) make_room_for(*paper, es->paper);
  }
  return settings.facts();
}

Settings settings_from(const Source& source, const EvolveRequest& request, std::ostream& notes) {
  std::vector<std::string> changes;
  const Settings defaults = defaults_for(source, request);
  const std::string_view preset = name_of(defaults.preset());
  const Facts inherited = naming_file(request.from, [&] { return inherited_settings(source, defaults, changes); });
  if (const std::string_view kind = value_of("network", inherited);
      !kind.empty() && request.gives("network") && value_of("network", request.given) != kind)
    throw UsageError("--from {} is of --network {}, which the other kind cannot hold; leave out --network",
                     request.from.string(), kind);
  Settings settings = request.new_settings(inherited);
  for (const KeyValue& fact : settings.facts())
    if (fact.name != "seed" && !is_limit(fact.name) && !is_measuring(fact.name) &&
        std::ranges::count(inherited, fact) == 0)
      changes.push_back(fmt::format("--{} {}", fact.name, fact.value));
  const bool has_maker = value_of("preset", source.made_by) == preset;
  notes << printable(fmt::format("Going on from {} by the {} preset, with {}{}{}.", request.from.string(), preset,
                                 has_maker ? "the settings that made it" : "its defaults",
                                 changes.empty() ? "" : ", but ", join(changes, ", ")))
        << '\n';
  return settings;
}

// The best network of every run is called best.net, so its name counts only where its weights are unknown.
void require_start_of(const Checkpoint& sibling, const EvolveRequest& request, std::uint32_t source_checksum) {
  const bool has_its_name = short_name(request.from) == sibling.source;
  if (sibling.source_checksum != 0 ? source_checksum == sibling.source_checksum : has_its_name) return;
  throw UsageError("{} must start as the other seeds did: {}{}", request.out.string(),
                   sibling.source.empty() ? "without --from" : "--from " + sibling.source,
                   has_its_name ? fmt::format(", which had other weights than {} has", request.from.string()) : "");
}

}  // namespace

Checkpoint first_checkpoint(const EvolveRequest& request, Kernels kernels, const Checkpoint* sibling,
                            std::ostream& notes) {
  const Source source = open_source(request.from, notes);
  Checkpoint checkpoint{.kernel = kernel_to_use(kernels, sibling != nullptr ? sibling->kernel : "").name,
                        .source = short_name(request.from),
                        .source_checksum = source.checksum};
  if (sibling != nullptr) {
    require_start_of(*sibling, request, source.checksum);
    Checkpoint like{sibling->settings};
    like.settings.seed = static_cast<std::uint64_t>(to_integer(value_of("seed", request.given)).value_or(1));
    checkpoint.settings = request.resumed_settings(like);
  } else {
    checkpoint.settings = request.from.empty() ? request.new_settings() : settings_from(source, request, notes);
  }
  if (source.network) checkpoint.best = checkpoint.gate.source = encode_network(*source.network);

  const WorkerPool alone(request.threads);
  const auto method = checkpoint.make_method(alone, request.out);
  if (source.run)
    method->start_from(source.run->population, request.from);
  else if (source.network)
    method->start_from(*source.network);
  checkpoint.population = method->save();
  return checkpoint;
}

Checkpoint resumed_checkpoint(const EvolveRequest& request, Kernels kernels, std::ostream& notes) {
  Checkpoint checkpoint = load_to_go_on(request.out, notes);
  if (!request.from.empty() && short_name(request.from) != checkpoint.source)
    throw UsageError("the run in {} did not start --from {}", request.out.string(), request.from.string());
  checkpoint.settings = request.resumed_settings(checkpoint);
  if (const Kernel& kernel = kernel_to_use(kernels, checkpoint.kernel); checkpoint.kernel != kernel.name) {
    notes << fmt::format(
        "warning: the run changes from the {} kernel to {}, which rounds differently: it may not end as an unbroken "
        "run would\n",
        checkpoint.kernel, kernel.name);
    checkpoint.kernel = kernel.name;
  }
  return checkpoint;
}

}  // namespace damier
