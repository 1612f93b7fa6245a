#include "training/evolution/evolve_request.hpp"

#include <algorithm>

#include "engine/storage/text_file.hpp"
#include "protocol/cli/command_line.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {
namespace {

// With the flags that are the same for every preset, and no part of a run's settings.
CommandLine evolve_line(EvolveRequest& request, Path& config, Preset& preset) {
  CommandLine line(
      "damier-train evolve --out DIR [options]",
      "Trains a player by self-play. Each option is also a key of the config file, as in 'minutes = 10'.\n"
      "The preset decides which options there are: see 'evolve --preset NAME --help'.",
      {"damier-train evolve --out runs/first --minutes 1", "damier-train evolve --out runs/first --resume --minutes 60",
       "damier-train evolve --out runs/more --from runs/first/best.net --minutes 10",
       "damier-train evolve --preset es --out runs/es",
       "damier-train evolve --preset paper --out runs/paper --seeds 1-5"});
  line.path("out", request.out, "DIR", "the run folder");
  line.flag("resume", request.resume, "go on with the run in that folder");
  line.option("seeds", "1-5", "a run for each of these seeds, one after the other, in the folders DIR/seed-N",
              [&request](const std::string& text) { request.seeds = parse_seeds(text); });
  line.path("from", request.from, "FILE.net|DIR", "go on from a network or another run, by the method that made it");
  line.path("config", config, "FILE", "read options from this file; those of the command line come first");
  add_threads_flag(line, request.threads);
  add_preset_flag(line, preset);
  return line;
}

// Throws Answered.
void show_help(Settings settings) {
  EvolveRequest request{.threads = WorkerPool::default_threads()};
  Path config;
  Preset preset = settings.preset();
  CommandLine line = evolve_line(request, config, preset);
  settings.add_fields(line);
  line.parse(std::array<std::string, 1>{"--help"});
}

}  // namespace

// The preset may come last, or from the config file or --from, so the flags of every preset are taken. Each is checked
// at once, where an error can name its line, and kept as text until the preset is known.
EvolveRequest EvolveRequest::parse(Arguments arguments) {
  EvolveRequest request{.threads = WorkerPool::default_threads()};
  Path config;
  Preset preset = kDefaultPreset;
  CommandLine line = evolve_line(request, config, preset);
  std::array checked{Settings::of(Preset::paper), Settings::of(Preset::strong),
                     Settings::of(Preset::es, NetworkKind::paper)};
  Fields fields;
  for (Settings& settings : checked) settings.add_fields(fields);
  for (const Fields::Field& field : fields.all()) {
    const auto keep = [&request, &field](const std::string& value) {
      field.set(value);
      request.given.push_back({field.name, value});
    };
    if (line.find(field.name) == nullptr) line.add({field.name, field.value_name, "", keep, "", field.kind});
  }

  std::vector<std::string> words(arguments.begin(), arguments.end());
  const bool wants_help = std::erase(words, "--help") + std::erase(words, "-h") > 0;
  line.parse(words);
  const bool gives_seed = line.given("seed");
  if (gives_seed && line.given("seeds")) throw UsageError("give --seed or --seeds, not both");
  constexpr std::size_t kMaxConfigBytes = 1 << 20;
  if (!config.empty()) line.parse_config(config, read_text_file(config, kMaxConfigBytes));
  if (gives_seed) request.seeds.clear();
  if (line.given("preset")) request.given.push_back({"preset", std::string(name_of(preset))});
  if (wants_help) show_help(Settings::of(request.given));
  line.require("out");

  // A limit that is given alone lifts the other.
  if (request.gives("minutes") != request.gives("generations"))
    request.given.push_back({request.gives("minutes") ? "generations" : "minutes", "0"});
  return request;
}

bool EvolveRequest::gives(std::string_view flag) const { return !value_of(flag, given).empty(); }

EvolveRequest EvolveRequest::for_seed(std::uint64_t seed) const {
  EvolveRequest one = *this;
  one.out = seed_folder(out, seed);
  std::erase_if(one.given, [](const KeyValue& fact) { return fact.name == "seed"; });
  one.given.push_back({"seed", fmt::format("{}", seed)});
  return one;
}

Settings EvolveRequest::new_settings(Facts inherited) const {
  inherited.insert(inherited.end(), given.begin(), given.end());
  Settings settings = Settings::of(inherited);
  // Each parent has one child, as in the paper.
  if (auto* const experiment = std::get_if<PaperExperiment>(&settings.method);
      experiment && gives("parents") && !gives("offspring"))
    experiment->operators.offspring = experiment->operators.parents;
  settings.check();
  return settings;
}

Settings EvolveRequest::resumed_settings(const Checkpoint& checkpoint) const {
  const Facts had = checkpoint.settings.facts();
  const auto refuse = [&](std::string_view flag) {
    const std::string_view value = value_of(flag, had);
    throw UsageError("the run in {} has {}, which --resume cannot change; start a new run --from it instead",
                     out.string(), value.empty() ? fmt::format("no --{}", flag) : fmt::format("--{} {}", flag, value));
  };
  for (const std::string_view flag : {"preset", "network"})
    if (gives(flag) && value_of(flag, given) != value_of(flag, had)) refuse(flag);
  Facts facts = had;
  facts.insert(facts.end(), given.begin(), given.end());
  Settings settings = Settings::of(facts);
  for (const KeyValue& fact : settings.facts())
    if (!is_limit(fact.name) && !is_measuring(fact.name) && std::ranges::count(had, fact) == 0) refuse(fact.name);
  if (gives("minutes") && settings.budget.minutes > 0) settings.budget.minutes += checkpoint.seconds / 60;
  settings.check();
  return settings;
}

}  // namespace damier
