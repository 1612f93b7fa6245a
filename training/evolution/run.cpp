#include "training/evolution/evolve_command.hpp"

#include <algorithm>
#include <iostream>

#include "protocol/cli/progress.hpp"
#include "training/evolution/paper/paper_games.hpp"

namespace damier {
namespace {

// A network is passed on to others, so it does not tell where its maker keeps files.
std::string without_folders(const KeyValue& fact) {
  const bool is_list = fact.name == "more-positions";
  if (!is_list && fact.name != "endgame-path" && fact.name != "n-tuples") return fact.value;
  std::vector<std::string> names;
  for (const std::string_view path : is_list ? split(fact.value, ':') : std::vector<std::string_view>{fact.value})
    names.push_back(Path(path).filename().string());
  return join(names, ":");
}

// The shortest command that makes this generation's champion again.
std::string command_for(const Checkpoint& checkpoint) {
  const Settings& settings = checkpoint.settings;
  std::string command = fmt::format("damier-train evolve --preset {} --seed {} --generations {}",
                                    name_of(settings.preset), settings.seed, checkpoint.generation);
  const Settings usual = Settings::of(settings.preset);
  const std::vector<KeyValue> defaults = usual.facts();
  // These defaults depend on the other operators.
  const auto may_be_derived = [&](const std::string& flag) {
    if (flag == "offspring") return settings.operators.parents != usual.operators.parents;
    const bool is_derived = flag == "recombination" || (flag == "survival" && settings.preset == Preset::strong);
    return is_derived &&
           (settings.operators.parents > 1 || settings.operators.field_size() > settings.operators.offspring);
  };
  for (const KeyValue& fact : settings.facts()) {
    const bool implied = std::ranges::count(defaults, fact) > 0 && !may_be_derived(fact.name);
    if (implied || fact.name == "seed" || is_limit(fact.name)) continue;
    command += fmt::format(" --{} {}", fact.name, without_folders(fact));
  }
  return checkpoint.source.empty() ? command : fmt::format("{} --from {}", command, checkpoint.source);
}

// Nothing here may differ between two runs of one seed, such as a time or the threads.
std::vector<KeyValue> origin_of(const Checkpoint& checkpoint, const GenerationRecord& record) {
  return {{"command", command_for(checkpoint)},
          {"generation", fmt::format("{}", record.number)},
          {"player", fmt::format("{}", number(record.standings.front().lineage.id))},
          {"kernel", checkpoint.kernel},
          {"version", DAMIER_VERSION}};
}

// A paper run is measured as far ahead as it plays. The others have one baseline, the paper's own search.
Measurement measured(const Network& network, int generation, const Checkpoint& checkpoint, const WorkerPool& pool) {
  const Settings& settings = checkpoint.settings;
  const PaperSettings paper = settings.preset == Preset::paper ? settings.paper : PaperSettings{};
  const Stopwatch watch;
  const Tally tally =
      measure_against_piece_counter(PackedNetwork(network, kernel_named(checkpoint.kernel)), settings.measure_games / 2,
                                    {paper.horizon.depth, paper.horizon.max_forced}, {.max_plies = 2 * paper.max_moves},
                                    Random(settings.seed).fork("measurement").fork(generation), pool);
  return {tally, watch.seconds()};
}

// The checkpoint is still that of the generation before.
void add_measurements(GenerationRecord& record, const Checkpoint& checkpoint, const WorkerPool& pool) {
  const int every = checkpoint.settings.measure_every;
  if (every == 0) return;
  if (record.number == 1)
    record.initial_measurement =
        measured(members_of(checkpoint.settings, checkpoint.population).front().network, 0, checkpoint, pool);
  if (record.number % every == 0)
    record.measurement = measured(record.champion.network, record.number, checkpoint, pool);
}

// The clocks of several processes differ, so the root rank's decides.
bool goes_on(const Checkpoint& checkpoint, const WorkerPool& pool) {
  return pool.broadcast([&] { return checkpoint.is_finished() ? "no" : "yes"; }) == "yes";
}

std::string status_of(const GenerationRecord& record, const Budget& budget, const std::optional<Measurement>& latest) {
  const auto games = static_cast<double>(record.counts.games());
  std::string status = fmt::format("generation {}", record.number);
  if (budget.generations > 0) status += fmt::format("/{}", budget.generations);
  status += fmt::format("  {:.0f} games/s", games / record.seconds);
  if (latest) status += fmt::format("  {:.0f}% against the piece counter", 100 * latest->tally.score());
  return status;
}

}  // namespace

void run_generations(Method& method, const WorkerPool& pool, RunFolder* folder, Checkpoint& checkpoint) {
  Progress progress(checkpoint.progress());
  const double seconds_before = checkpoint.seconds;
  const Stopwatch since_start;
  Stopwatch since_last_generation;
  std::optional<Measurement> latest;
  while (goes_on(checkpoint, pool)) {
    GenerationRecord record = method.play_generation(checkpoint.generation + 1);
    record.seconds = since_last_generation.seconds();
    add_measurements(record, checkpoint, pool);
    since_last_generation = {};
    if (record.measurement) latest = record.measurement;

    checkpoint.generation = record.number;
    if (folder == nullptr) continue;
    checkpoint.seconds = seconds_before + since_start.seconds();
    checkpoint.champion_points = record.standings.front().points;
    record.champion.origin = origin_of(checkpoint, record);
    checkpoint.champion = encode_network(record.champion);
    checkpoint.population = method.save();
    folder->add(record, checkpoint);
    progress.update(checkpoint.progress(), status_of(record, checkpoint.settings.budget, latest));
  }
}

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

// The champion of every run is called best.net, so a name tells little. An old checkpoint has nothing else, though.
void require_start_of(const Checkpoint& sibling, const EvolveRequest& request, std::uint32_t source_checksum) {
  const bool has_its_name = short_name(request.from) == sibling.source;
  if (sibling.source_checksum != 0 ? source_checksum == sibling.source_checksum : has_its_name) return;
  throw UsageError("{} must start as the other seeds did: {}{}", request.out.string(),
                   sibling.source.empty() ? "without --from" : "--from " + sibling.source,
                   has_its_name ? fmt::format(", which had other weights than {} has", request.from.string()) : "");
}

}  // namespace

Checkpoint first_checkpoint(const EvolveRequest& request, Kernels kernels, const Checkpoint* sibling) {
  const Kernel& kernel = kernel_to_use(kernels, sibling != nullptr ? sibling->kernel : "");
  const Path source_checkpoint = RunPaths{request.from}.checkpoint();
  std::optional<Checkpoint> source_run;
  std::optional<NetworkFile> source_network;
  std::optional<Settings> inherited;
  std::uint32_t source_checksum = 0;
  if (std::error_code ignored; std::filesystem::is_directory(request.from, ignored)) {
    require_single_run(request.from);
    source_run = load_checkpoint(source_checkpoint);
    inherited = settings_for(source_run->settings);
    source_checksum = checksum(source_run->population);
  } else if (!request.from.empty()) {
    source_network = load_network(request.from);
    inherited = settings_for(source_network->network, request.preset());
    source_checksum = checksum(unseal(kNetworkFormat, encode_network({source_network->network, {}})).contents);
    // N-tuples mend the errors of the layers as they are now, and would not fit them once they change.
    if (auto* const strong = std::get_if<StrongNetwork>(&source_network->network)) strong->tuples = {};
  }
  if (sibling != nullptr) require_start_of(*sibling, request, source_checksum);
  const Settings settings =
      sibling != nullptr ? request.resumed_settings({sibling->settings}) : request.new_settings(inherited);

  const WorkerPool alone(request.threads);
  const auto method = make_method(settings, kernel, alone, request.out);
  if (source_run) naming_file(source_checkpoint, [&] { method->start_from(source_run->population, request.from); });
  if (source_network) method->start_from(source_network->network);
  return {.settings = settings,
          .kernel = kernel.name,
          .source = short_name(request.from),
          .population = method->save(),
          .source_checksum = source_checksum};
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
